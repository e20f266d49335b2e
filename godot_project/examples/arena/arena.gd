extends Node2D
## Hosts or joins a game. The host gives each peer a player, and the spawner shows those to
## everyone.

const Player := preload("player.tscn")

## The host's address. With this one, only this machine can join.
@export var address := "127.0.0.1"
@export var port := 16384

@onready var _players: Node2D = $Players
@onready var _menu: Control = %Menu
@onready var _status: Label = %Status


func _ready() -> void:
	$Spawner.add_spawnable_scene(Player.resource_path)
	multiplayer.peer_connected.connect(_add_player)
	multiplayer.peer_disconnected.connect(_remove_player)
	multiplayer.connected_to_server.connect(_status.set_text.bind("You have joined."))
	multiplayer.connection_failed.connect(_show_menu.bind("Nobody is hosting."))
	multiplayer.server_disconnected.connect(_show_menu.bind("The host has left."))


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(address)
	if peer.create_server(port) == OK:
		_start(peer, "You are the host.")
		_add_player(multiplayer.get_unique_id())
	else:
		_show_menu("Could not host on port %d. Is another window hosting?" % port)


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, port) == OK:
		_start(peer, "Looking for the host...")
	else:
		_show_menu("Could not connect to %s." % address)


func _start(peer: MultiplayerPeer, status: String) -> void:
	multiplayer.multiplayer_peer = peer
	_status.text = status
	_menu.hide()


func _show_menu(status: String) -> void:
	_status.text = status
	_menu.show()


func _add_player(id: int) -> void:
	if multiplayer.is_server():
		var player: Node2D = Player.instantiate()
		player.name = str(id)
		player.position = Vector2(-60.0 + 60.0 * (_players.get_child_count() % 4), 150.0)
		_players.add_child(player)


func _remove_player(id: int) -> void:
	if multiplayer.is_server():
		_players.get_node(str(id)).queue_free()

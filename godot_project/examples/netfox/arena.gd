extends Node2D
## Hosts or joins a game on this machine, and gives each peer a player.

const Player := preload("player.tscn")
const ADDRESS := "127.0.0.1"

@export var port := 16384

@onready var _menu: Control = $Menu


func _ready() -> void:
	# A player that came before the clocks agree would be simulated from tick 0.
	await NetworkTime.after_sync
	_add_player(multiplayer.get_unique_id())
	for id in multiplayer.get_peers():
		_add_player(id)
	multiplayer.peer_connected.connect(_add_player)
	multiplayer.peer_disconnected.connect(func(id: int) -> void: get_node(str(id)).queue_free())


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if peer.create_server(port) == OK:
		_start(peer)


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(ADDRESS, port) == OK:
		_start(peer)


func _start(peer: MultiplayerPeer) -> void:
	multiplayer.multiplayer_peer = peer
	_menu.hide()


func _add_player(id: int) -> void:
	var player: Node2D = Player.instantiate()
	player.name = str(id)
	player.modulate = Color.GOLD if id == multiplayer.get_unique_id() else Color.SKY_BLUE
	add_child(player)

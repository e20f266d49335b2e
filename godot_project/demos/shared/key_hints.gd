class_name KeyHints
## Keeps the names of keys and mouse buttons off phones and tablets.

## A touch screen alone does not hide them, because a laptop with one still has keys.
static var are_shown := not _is_phone_or_tablet()


static func choose(with_keys: String, for_touch: String) -> String:
	return with_keys if are_shown else for_touch


## A button's text, which on a phone loses its key: "Menu (Esc)" becomes "Menu".
static func caption(text: String) -> String:
	return choose(text, text.get_slice(" (", 0))


static func _is_phone_or_tablet() -> bool:
	if OS.has_feature("web"):
		# Whether the main pointer is a finger. An iPad's browser gives its system as macOS.
		return JavaScriptBridge.get_interface("window").matchMedia("(pointer: coarse)").matches
	return OS.has_feature("mobile")

class_name KeyHints
## Keeps the names of keys and mouse buttons off a touch screen.


static func are_shown() -> bool:
	return not DisplayServer.is_touchscreen_available()


static func choose(with_keys: String, for_touch: String) -> String:
	return with_keys if are_shown() else for_touch


## A button's text, which on a touch screen loses its key: "Menu (Esc)" becomes "Menu".
static func caption(text: String) -> String:
	return choose(text, text.get_slice(" (", 0))

extends "res://tests/nodes/support.gd"
## Pins what users' scripts and scenes rely on, in the fixtures api*.txt. A line may be added; to
## change or remove one breaks projects.

const CLASSES := [
	&"CoyoteTimer",
	&"InputBuffer",
	&"InputCombo",
	&"InputDirection",
	&"InputQueue",
	&"InputRecorder",
	&"InputRecording",
	&"InputReplayer",
	&"InputTimeline",
	&"TickInput",
	&"TouchFollow",
]


func test_the_public_api_is_that_of_the_list() -> void:
	var listed := []
	for path in fixtures("api*.txt"):
		listed += Array(FileAccess.get_file_as_string(path).split("\n", false))
	var actual := []
	for type: StringName in CLASSES:
		actual += _describe(type)
	expect(listed.filter(func(line): return line not in actual), [], "gone from the addon")
	expect(actual.filter(func(line): return line not in listed), [], "missing from the list")


func test_the_addon_has_no_other_class_that_users_see() -> void:
	var is_public := func(type: StringName):
		var is_ours := ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
		return is_ours and not type.begins_with("SteadyInput") and type not in CLASSES
	expect(Array(ClassDB.get_class_list()).filter(is_public), [], "other classes")


func _describe(type: StringName) -> Array:
	var members := []
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append(
			"const %s = %d" % [constant, ClassDB.class_get_integer_constant(type, constant)]
		)
	var accessors := []
	for property in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL:
			members.append(_property(type, property))
			accessors.append(ClassDB.class_get_property_getter(type, property.name))
			accessors.append(ClassDB.class_get_property_setter(type, property.name))
	for method in ClassDB.class_get_method_list(type, true):
		if StringName(method.name) not in accessors and not method.name.begins_with("_"):
			var keyword := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
			members.append("%s %s -> %s" % [keyword, _signature(method), _type(method.return)])
	for info in ClassDB.class_get_signal_list(type, true):
		members.append("signal " + _signature(info))
	members.sort()
	members.push_front("extends " + ClassDB.get_parent_class(type))
	return members.map(func(member): return "%s: %s" % [type, member])


func _property(type: StringName, info: Dictionary) -> String:
	var line := "var %s: %s" % [info.name, _type(info)]
	# What a resource stores is its contents, not a setting.
	if info.usage & PROPERTY_USAGE_STORAGE and ClassDB.is_parent_class(type, &"Node"):
		var default := var_to_str(ClassDB.class_get_property_default_value(type, info.name))
		return "@export %s = %s" % [line, default]
	return line if ClassDB.class_get_property_setter(type, info.name) else line + ", read-only"


func _signature(info: Dictionary) -> String:
	var arguments: Array = info.args.map(func(each): return "%s: %s" % [each.name, _type(each)])
	for i in info.default_args.size():
		arguments[-1 - i] += " = " + var_to_str(info.default_args[-1 - i])
	return "%s(%s)" % [info.name, ", ".join(arguments)]


func _type(info: Dictionary) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return info.class_name if info.class_name else type_string(info.type)

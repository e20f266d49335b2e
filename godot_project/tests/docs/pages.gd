extends "res://tests/nodes/support.gd"
## Reads the code blocks out of the README and the docs.


## The page's blocks in that language. `page` is a path from the repository's root.
func blocks(page: String, language := "gdscript") -> Array:
	var path := ProjectSettings.globalize_path("res://").path_join("..").path_join(page)
	var fenced := RegEx.create_from_string("(?s)```%s\n(.*?)```" % language)
	var found := fenced.search_all(FileAccess.get_file_as_string(path))
	return found.map(func(block): return block.get_string(1))


## The page's one block that contains the fragment.
func snippet(page: String, fragment: String, language := "gdscript") -> String:
	var found := blocks(page, language).filter(func(block): return fragment in block)
	expect(found.size(), 1, 'blocks with "%s" in %s' % [fragment, page])
	return found[0]


## Adds a node that runs the snippet. `children` maps each name to a node and its properties.
func add_snippet(page: String, fragment: String, children := {}) -> Variant:
	var script := GDScript.new()
	script.source_code = snippet(page, fragment)
	expect(script.reload(), OK, 'compiling "%s"' % fragment)
	var node: Node = script.new()
	for child in children:
		add(children[child][0], children[child][1].merged({"name": child}), node)
	return add(node)

extends "res://tests/harness/stage.gd"
## Every link in the README and the docs leads to a file, and to a heading in it if it names one.

var _repository := ProjectSettings.globalize_path("res://").path_join("..")


func test_every_link_leads_somewhere():
	var pages := [_repository.path_join("README.md")]
	for file in DirAccess.get_files_at(_repository.path_join("docs")):
		pages.append(_repository.path_join("docs").path_join(file))
	var broken := []
	for page: String in pages:
		for link in _matches(page, r"\]\(([\w./#-]+)\)"):
			var file: String = link.get_slice("#", 0)
			var target := page.get_base_dir().path_join(file) if file else page
			var exists := FileAccess.file_exists(target) or DirAccess.dir_exists_absolute(target)
			if not exists or ("#" in link and link.get_slice("#", 1) not in _anchors(target)):
				broken.append("%s: %s" % [page.get_file(), link])
	expect(pages.size() > 1, true, "pages were found")
	expect(broken, [], "broken links")


func _anchors(page: String) -> Array:
	var punctuation := RegEx.create_from_string(r"[^\w -]")
	return _matches(page, r"(?m)^#+ (.+)$").map(
		func(heading): return punctuation.sub(heading.to_lower(), "", true).replace(" ", "-")
	)


func _matches(page: String, pattern: String) -> Array:
	var found := RegEx.create_from_string(pattern).search_all(FileAccess.get_file_as_string(page))
	return found.map(func(each): return each.get_string(1))

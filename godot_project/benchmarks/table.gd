## Hands results to `cargo xtask bench`, which lays them out.

static func cell(row: String, column: String, value: String) -> void:
	printt("cell", row, column, value)

class_name CourseSign
extends Marker2D
## Advice for the stretch of the course that begins here. The HUD shows it, so no edge of the screen
## cuts it off.

@export_multiline var text := ""

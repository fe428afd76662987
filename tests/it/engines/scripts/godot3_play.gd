# Paints maps in Godot 3 and plays on them, as godot4_play.gd does.
#
#   godot3-server --fixed-fps 60 --path PROJECT --script godot3_play.gd JOBS.json ANSWERS.json
#
# Nothing is drawn without a screen, so each answer lists what is "drawn" where.
extends SceneTree

const BODY: Vector2 = Vector2(4, 4)


func _initialize() -> void:
	seed(1)
	var words: Array = OS.get_cmdline_args()
	var file: File = File.new()
	file.open(words[-2], File.READ)
	var jobs: Array = parse_json(file.get_as_text())
	var answers: Array = []
	for job in jobs:
		answers.append(yield(answer(job), "completed"))
	file.open(words[-1], File.WRITE)
	file.store_string(to_json(answers))
	file.close()
	quit()


func answer(job: Dictionary) -> Dictionary:
	var map: TileMap = TileMap.new()
	map.tile_set = load(job.tile_set)
	map.cell_size = vector(job.cell)
	map.mode = TileMap.MODE_ISOMETRIC if job.get("isometric", false) else TileMap.MODE_SQUARE
	for stroke in job.strokes:
		for pair in stroke.cells:
			map.set_cellv(vector(pair), map.tile_set.find_tile_by_name(stroke.terrain))
			map.update_bitmask_area(vector(pair))
	var navigation: Navigation2D = Navigation2D.new()
	navigation.add_child(map)
	root.add_child(navigation)
	for _step in 3:
		yield(self, "physics_frame")
	var found: Dictionary = {"drawn": drawn(map), "blocked": [], "path": []}
	for pair in job.get("blocked", []):
		found.blocked.append(map.get_world_2d().direct_space_state.intersect_point(vector(pair)).size())
	if job.has("path"):
		for point in navigation.get_simple_path(vector(job.path[0]), vector(job.path[1])):
			found.path.append([point.x, point.y])
	if job.has("jump"):
		found.jump = yield(jump(map, vector(job.jump)), "completed")
	# The map cannot be freed while the physics step is running.
	yield(self, "idle_frame")
	navigation.free()
	return found


func vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


func drawn(map: TileMap) -> Array:
	var tiles: TileSet = map.tile_set
	var found: Array = []
	for cell in map.get_used_cells():
		var id: int = map.get_cellv(cell)
		var size: Vector2 = tiles.autotile_get_size(id)
		var step: Vector2 = size + Vector2.ONE * tiles.autotile_get_spacing(id)
		var subtile: Vector2 = map.get_cell_autotile_coord(cell.x, cell.y)
		var corner: Vector2 = tiles.tile_get_region(id).position + step * subtile
		var place: Vector2 = map.map_to_world(cell) + tiles.tile_get_texture_offset(id)
		found.append({
			"sheet": ProjectSettings.globalize_path(tiles.tile_get_texture(id).resource_path),
			"area": [corner.x, corner.y, size.x, size.y],
			"place": [place.x, place.y],
			"z_index": tiles.tile_get_z_index(id),
			"casts_shadow": tiles.autotile_get_light_occluder(id, subtile) != null,
		})
	return found


# A body leaps straight up from a point. Gives the height of its feet when it lands, or null.
func jump(map: TileMap, start: Vector2):
	var box: RectangleShape2D = RectangleShape2D.new()
	box.extents = BODY / 2
	var body: KinematicBody2D = KinematicBody2D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.position = start
	map.add_child(body)
	var velocity: Vector2 = Vector2(0, -240)
	for _step in 90:
		yield(self, "physics_frame")
		velocity = body.move_and_slide(velocity + Vector2(0, 10), Vector2.UP)
		if body.is_on_floor():
			return body.position.y + BODY.y / 2
	return null

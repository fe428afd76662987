# Does jobs in Godot 3 and reports what its maps show, as godot4.gd does.
#
#   godot3-server --fixed-fps 60 --path PROJECT --script godot3.gd JOBS.json ANSWERS.json
extends SceneTree

const BODY: Vector2 = Vector2(6, 6)
const STEPS: int = 240


func _initialize() -> void:
	seed(1)
	var words: Array = OS.get_cmdline_args()
	var file: File = File.new()
	file.open(words[-2], File.READ)
	var jobs: Array = parse_json(file.get_as_text())
	var answers: Array = []
	for job in jobs:
		var map: TileMap = open(job)
		var size: Vector2 = map.cell_size
		var found: Dictionary = {"tile_size": [size.x, size.y], "layer": shown(map), "track": []}
		if job.has("walk"):
			found.track = yield(walk(map, Vector2(job.walk[0], job.walk[1])), "completed")
		answers.append(found)
		map.free()
	file.open(words[-1], File.WRITE)
	file.store_string(to_json(answers))
	file.close()
	quit()


func open(job: Dictionary) -> TileMap:
	if job.has("level"):
		return load(job.level).instance()
	var map: TileMap = TileMap.new()
	map.tile_set = load(job.tile_set)
	for stroke in job.strokes:
		var id: int = map.tile_set.find_tile_by_name(stroke.terrain)
		map.cell_size = map.tile_set.autotile_get_size(id)
		for pair in stroke.cells:
			map.set_cell(pair[0], pair[1], id)
	map.update_bitmask_region()
	if job.has("save"):
		var level: PackedScene = PackedScene.new()
		level.pack(map)
		ResourceSaver.save(job.save, level)
	return map


func shown(map: TileMap) -> Array:
	var cells: Array = []
	for cell in map.get_used_cells():
		var id: int = map.get_cellv(cell)
		var size: Vector2 = map.tile_set.autotile_get_size(id)
		var step: Vector2 = size + Vector2.ONE * map.tile_set.autotile_get_spacing(id)
		var start: Vector2 = map.tile_set.tile_get_region(id).position
		var corner: Vector2 = start + step * map.get_cell_autotile_coord(cell.x, cell.y)
		var texture: Texture = map.tile_set.tile_get_texture(id)
		if texture.flags & Texture.FLAG_FILTER:
			printerr("the tile at ", cell, " is blurred")
		var sheet: String = ProjectSettings.globalize_path(texture.resource_path)
		var frame: Array = [corner.x, corner.y, size.x, size.y, 0]
		cells.append([[cell.x, cell.y], {"sheet": sheet, "frames": [frame]}])
	return cells


# Where the body's lower right corner is after each step, from when it has landed.
func walk(map: TileMap, start: Vector2) -> Array:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.extents = BODY / 2
	var body: KinematicBody2D = KinematicBody2D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.position = start
	map.add_child(body)
	root.add_child(map)
	var track: Array = []
	var velocity: Vector2 = Vector2.ZERO
	for _step in STEPS:
		yield(self, "physics_frame")
		velocity = Vector2(0 if track.empty() else 60, velocity.y + 10)
		velocity = body.move_and_slide(velocity, Vector2.UP, true)
		if body.is_on_floor() or not track.empty():
			track.append([body.position.x + BODY.x / 2, body.position.y + BODY.y / 2])
	# The map cannot be freed while the physics step is running.
	yield(self, "idle_frame")
	return track

# Does jobs in Godot 4 and reports what its layers show.
#
#   godot --headless --fixed-fps 60 --path PROJECT --script godot4.gd -- JOBS.json ANSWERS.json
#
# A job opens a "level" or starts one with a "tile_set". It may then paint "strokes",
# connected or as "crosses", "save" the level, and drop a body at "walk" that goes on to walk east.
extends SceneTree

const BODY: Vector2 = Vector2(6, 6)
const STEPS: int = 240


func _initialize() -> void:
	seed(1)
	var files: PackedStringArray = OS.get_cmdline_user_args()
	var answers: Array[Dictionary] = []
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(files[0])):
		# A script error ends only the function that it is in, so quit() is always reached.
		answers.append(await answer(job))
	FileAccess.open(files[1], FileAccess.WRITE).store_string(JSON.stringify(answers))
	quit()


func answer(job: Dictionary) -> Dictionary:
	var layer: TileMapLayer
	if job.has("level"):
		layer = load(job.level).instantiate()
	else:
		layer = TileMapLayer.new()
		layer.tile_set = load(job.tile_set)
	for stroke: Dictionary in job.get("strokes", []):
		paint(layer, stroke.terrain, stroke.cells, job.get("crosses", false))
	if job.has("save"):
		var level: PackedScene = PackedScene.new()
		level.pack(layer)
		ResourceSaver.save(level, job.save)
	var size: Vector2i = layer.tile_set.tile_size
	var found: Dictionary = {"tile_size": [size.x, size.y], "layer": shown(layer), "track": []}
	if job.has("walk"):
		found.track = await walk(layer, Vector2(job.walk[0], job.walk[1]))
	layer.free()
	return found


# The editor's brushes do not ignore empty terrains either.
func paint(layer: TileMapLayer, terrain_name: String, pairs: Array, crosses: bool) -> void:
	var terrain: int = layer.tile_set.get_terrains_count(0) - 1
	while terrain >= 0 and layer.tile_set.get_terrain_name(0, terrain) != terrain_name:
		terrain -= 1
	var cells: Array[Vector2i] = []
	for pair: Array in pairs:
		cells.append(Vector2i(pair[0], pair[1]))
	if not crosses:
		layer.set_cells_terrain_connect(cells, 0, terrain, false)
		return
	# On a dual grid a cell of the map is the corner where two diagonal paths cross.
	for cell: Vector2i in cells:
		for path: Array in [[cell, cell + Vector2i.ONE], [cell + Vector2i.RIGHT, cell + Vector2i.DOWN]]:
			layer.set_cells_terrain_path(path, 0, terrain, false)


func shown(layer: TileMapLayer) -> Array:
	var cells: Array = []
	for cell: Vector2i in layer.get_used_cells():
		var atlas: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
		var tile: Vector2i = layer.get_cell_atlas_coords(cell)
		var frames: Array = []
		for frame: int in atlas.get_tile_animation_frames_count(tile):
			var area: Rect2i = atlas.get_tile_texture_region(tile, frame)
			var seconds: float = atlas.get_tile_animation_frame_duration(tile, frame)
			var ms: int = roundi(1000 * seconds / atlas.get_tile_animation_speed(tile))
			frames.append([area.position.x, area.position.y, area.size.x, area.size.y, ms])
		var texture: CanvasTexture = atlas.texture
		if texture.texture_filter != CanvasItem.TEXTURE_FILTER_NEAREST:
			printerr("the tile at ", cell, " is blurred")
		var sheet: String = ProjectSettings.globalize_path(texture.diffuse_texture.resource_path)
		cells.append([[cell.x, cell.y], {"sheet": sheet, "frames": frames}])
	return cells


# Where the body's lower right corner is after each step, from when it has landed.
func walk(layer: TileMapLayer, start: Vector2) -> Array:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = BODY
	var body: CharacterBody2D = CharacterBody2D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.position = start
	layer.add_child(body)
	root.add_child(layer)
	var track: Array = []
	for step: int in STEPS:
		await physics_frame
		body.velocity = Vector2(0 if track.is_empty() else 60, body.velocity.y + 10)
		body.move_and_slide()
		if body.is_on_floor() or not track.is_empty():
			track.append([body.position.x + BODY.x / 2, body.position.y + BODY.y / 2])
	return track

extends TileSet

# For a tile's id, the ids of the others that it joins as if they were its own.
const JOINS: Dictionary = {}
# Each set of terrains that meet: its terrains' numbers by their tiles' ids, and its subtiles
# by the terrains at their corners.
const SETS: Array = []
# The cells that a subtile's corners lie on, since it is drawn half a cell up and to the left.
const CORNERS: Array = [Vector2(-1, -1), Vector2(0, -1), Vector2(-1, 0), Vector2(0, 0)]


func _is_tile_bound(drawn_id: int, neighbor_id: int) -> bool:
	return JOINS.get(drawn_id, []).has(neighbor_id)


# Gives a Vector2, or null to leave the choice to the bitmask.
func _forward_subtile_selection(id: int, _bitmask: int, map: Object, cell: Vector2):
	for meeting in SETS:
		if meeting.painted.has(id):
			var corners: String = ""
			for step in CORNERS:
				corners += "%d " % meeting.numbers.get(map.get_cellv(cell + step), 0)
			var subtiles: Array = meeting.subtiles.get(corners, [])
			return subtiles[randi() % subtiles.size()] if subtiles else null
	return null

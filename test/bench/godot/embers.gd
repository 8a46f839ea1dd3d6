# 1,000 nodes whose _process reads its neighbours, writes fields and emits, as a Godot user would write them.
extends SceneTree

class Ember extends Node2D:
	signal warmed(heat)
	const STEPS = [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]
	var board
	var heat = 0
	var age = 0

	func _process(_delta):
		var sum = heat
		for step in STEPS:
			var neighbour = board.get(position + step)
			if neighbour:
				sum += neighbour.heat
		age += 1
		heat = (sum + age) % 100
		emit_signal("warmed", heat)

var total = 0

func on_warmed(heat):
	total += heat

# The engine's own call of every _process, without the rest of a frame.
func tick():
	root.propagate_notification(Node.NOTIFICATION_PROCESS)

func _init():
	var board = {}
	for y in 25:
		for x in 40:
			var ember = Ember.new()
			ember.board = board
			ember.position = Vector2(x, y)
			ember.connect("warmed", self, "on_warmed")
			board[ember.position] = ember
			root.add_child(ember)

# The first frame has called each _process once already, so the fields are set here.
func _idle(_delta):
	for ember in root.get_children():
		ember.heat = int(ember.position.x * ember.position.y)
		ember.age = 0
	total = 0
	for _i in int(OS.get_environment("CHECKED_TICKS")):
		tick()
	print("TOTAL ", total)
	var start = OS.get_ticks_usec()
	var ticks = 0
	while OS.get_ticks_usec() - start < 2000000:
		tick()
		ticks += 1
	print("RATE ", ticks * 1e6 / (OS.get_ticks_usec() - start))
	quit()
	return true

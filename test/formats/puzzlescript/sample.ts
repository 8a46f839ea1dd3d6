export const SAMPLE = `title Snails
author A. Tester
color_palette ega
background_color darkblue
run_rules_on_level_start
zoomscreen 5x3
(A comment (with another inside)
that spans lines.)

=======
OBJECTS
=======

Moss .
green

Sand ,
yellow

Slime
#0f0

Snail S
brown #ffcc00
.00..
0110.
01101
11111
.....

Leaf
lightgreen transparent
..0..
.000.
.010.
.000.
..0..

======
LEGEND
======

Background = Moss or Sand
Player = Snail
L = Leaf
% = Leaf and Slime (already slimy)

======
SOUNDS
======

Snail move 1207
sfx0 4400
sfx1 77
EndLevel 903

===============
COLLISIONLAYERS
===============

Background
Slime
Snail, Leaf

=====
RULES
=====

[ > Player | Slime ] -> cancel message Not back (ever)!
[ > Player | Leaf ] -> [ > Player | ] sfx0
late [ Player ] -> [ Player Slime ] (its trail)

=============
WINCONDITIONS
=============

No Leaf

======
LEVELS
======

message Eat up.

S.L
..l

message Now on sand.
,sL
(a comment is no gap)
L,.

message The end.
`;

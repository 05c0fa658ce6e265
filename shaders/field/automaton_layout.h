// How a grown cloud is stored. C and GLSL both include this.
#ifndef CML_FIELD_AUTOMATON_LAYOUT_H
#define CML_FIELD_AUTOMATON_LAYOUT_H

// One of the automaton's cells is this many of the volume's wide.
#define AUTOMATON_CELL 4
// The volume's cells along z that one invocation writes. It divides the sides of any slot.
#define AUTOMATON_ROW_CELLS 4
// The lowest row of the automaton that can hold cloud.
#define AUTOMATON_BASE 2
// The blurred cloud bits give a usable distance up to this far outside, in the volume's cells.
#define AUTOMATON_MAX_DISTANCE 18
// A generation's lifetime, in steps. The next starts half-way through, so an even and an odd one
// are alive at a time. This parity selects a 16-bit half of each cell's word, and a half of the
// envelope texture along z.
#define AUTOMATON_LIFE 128
// Cloud is sure to have evaporated this many steps after the envelope has closed on its cell.
#define AUTOMATON_FADE 16
// A cell keeps its cloud bit from this many steps, which are averaged to hide the stepping.
#define AUTOMATON_HISTORY 12

// The state of one generation in a cell. Above the cloud bit are its earlier values, latest first.
#define AUTOMATON_VAPOUR 1u
#define AUTOMATON_TRANSITION 2u
#define AUTOMATON_CLOUD 4u

// Probabilities are integers, in which this (2^24) means 1.
#define AUTOMATON_CHANCE_ONE 16777216

#endif

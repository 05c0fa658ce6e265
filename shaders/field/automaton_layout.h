// How a grown cloud is stored. C and GLSL both include this.
#ifndef CML_FIELD_AUTOMATON_LAYOUT_H
#define CML_FIELD_AUTOMATON_LAYOUT_H

// Cells of the field along each side of one of the automaton's.
#define AUTOMATON_CELL 4
// Its lowest row with cloud.
#define AUTOMATON_BASE 2
// How far outside the cloud the smoothed bits tell the distance to it, in cells of the field.
#define AUTOMATON_REACH 18
// A generation's life, in steps. The next one starts half-way through, so two are alive at a time.
// They take turns in two lanes: the halves of a cell's word, and of the envelope's depth.
#define AUTOMATON_LIFE 128
// Steps after the envelope leaves a cell until its cloud is sure to have evaporated.
#define AUTOMATON_FADE 16
// Steps of which a cell remembers its cloud bit.
#define AUTOMATON_MEMORY 12

// A lane's bits. Above the cloud bit are its earlier values, latest first.
#define AUTOMATON_VAPOUR 1u
#define AUTOMATON_TRANSITION 2u
#define AUTOMATON_CLOUD 4u

// Probabilities are whole numbers out of this.
#define AUTOMATON_CERTAIN 16777216

#endif

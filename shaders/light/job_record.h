// One volume's share of a dispatch. C (with cglm's types) and GLSL both include this.
#ifndef CML_JOB_RECORD_H
#define CML_JOB_RECORD_H

// The quarter-resolution cells that a work group of the solver covers.
#define TILE_WIDTH 8
#define HALF_TILE_WIDTH 4
#define TILE_HEIGHT 2

// The half-resolution cells of an invocation of sun_depth.comp.
#define SUN_DEPTH_ROWS 4

// What a source kernel does with the light that was solved before.
#define START_COLD 0
#define START_WARM 1
#define START_SHIFTED 2 // it has been copied to the drive and the probe

struct job_record {
    ivec3 groups;
    int first_group;
    ivec2 shift; // east and south, in quarter-resolution cells
    int start;
    int volume;
};

#endif

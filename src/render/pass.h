// One pass: its settings, its textures and what it remembers of its previous frame.
#ifndef CML_RENDER_PASS_H
#define CML_RENDER_PASS_H

#include "core/camera.h"
#include "light/lamps.h"
#include "output/outputs.h"
#include "render/governor.h"
#include "render/meter.h"
#include "render/motion.h"
#include "render/surfaces.h"
#include "schedule/frames.h"
#include "trace/tracer.h"

#include "field/volume_record.h"

// Where a volume stood in the previous frame.
typedef struct cml_placement {
    uint64_t created; // tells the volume from earlier ones with its id
    cml_matrix world_from_local;
} cml_placement;

// How a frame was lit.
typedef struct cml_lighting {
    float to_sun[3];     // in the world
    float irradiance[3]; // not exposed
    uint64_t jumped;     // the lights' stamp
} cml_lighting;

struct cumulus_pass {
    cumulus_context *context;
    cumulus_pass *next;
    cumulus_pass_desc desc;
    cml_surfaces surfaces;
    cml_tracer tracer;
    cml_outputs outputs;
    cml_motion motion;
    cml_meter meter;
    cml_governor governor;
    cml_pass_clock clock;
    uint32_t frame_count; // that it has drawn

    // Frames in the history, which also choose the pixel that each ray passes through.
    uint32_t history_length;
    cml_camera previous_camera;
    cml_lighting previous_light;
    cml_lamp_memory previous_lamps;
    float previous_exposure;
    double previous_time;
    cml_placement previous_placements[MAX_VOLUMES]; // by id
};

const cml_quality *cml_pass_quality(const cumulus_pass *pass);
// A cumulus_measure.
uint32_t cml_pass_measure(const cumulus_pass *pass);
// For its next frame.
cml_effort cml_pass_choose_effort(cumulus_pass *pass);

#endif

/* [layer] and [former_layer]: each section is one stage of a layer of the weather. */
#ifndef CML_IO_SCENE_LAYERS_H
#define CML_IO_SCENE_LAYERS_H

#include "io/scene/objects.h"

bool cml_io_is_stage(const cml_io_section *section);
/* Which layer of its type a stage belongs to. */
uint32_t cml_io_ordinal_of(const cml_io_document *document, const cml_io_section *section);
/* Whether it is a stage, and its layer has no later one. Only such a section has a map. */
bool cml_io_is_last_stage(const cml_io_document *document, const cml_io_section *section);

/* A section's stage in the host's axes, and the way back, which keeps the map of `current`. */
cumulus_layer_stage cml_io_stage_of(const cml_io_job *job, const cml_io_section *section);
cml_io_values cml_io_stage_values(const cml_io_job *job, const cumulus_layer_stage *stage,
                                  const cml_io_layer *current);

/* Make the [layer] sections, and the [former_layer] sections, those of these stages. Both may move
 * sections. */
void cml_io_read_back_asked(const cml_io_job *job, const cumulus_layer_stage *stages, size_t count);
void cml_io_read_back_former(const cml_io_job *job, const cumulus_layer_stage *stages,
                             size_t count);

/* A map belongs to its layer, whose section changes if the layer dissolves. So the maps are noted
 * before the stages are read back, and restored after. */
typedef struct cml_io_layer_maps {
    struct {
        uint32_t type, ordinal;
        cml_io_map map;
    } owners[CUMULUS_MAX_STAGES];
    size_t count;
} cml_io_layer_maps;

void cml_io_note_layer_maps(const cml_io_document *document, cml_io_layer_maps *maps);
void cml_io_restore_layer_maps(cml_io_document *document, const cml_io_layer_maps *maps);

/* weather_map.c: reads the images that the sections name, and gives them to the weather. */
cumulus_result cml_io_set_weather_maps(const cml_io_job *job, const cml_io_section *weather);

#endif

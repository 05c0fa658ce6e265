// Lists of volumes for one dispatch to work on; shaders/light/regions.glsl reads them.
#ifndef CML_LIGHT_REGIONS_H
#define CML_LIGHT_REGIONS_H

#include "gl/buffer.h"
#include "gl/kernel.h"
#include "light/work.h"

#include <cglm/types.h>

#include "field/volume_record.h"
#include "light/region_record.h"

typedef struct cml_regions {
    cml_buffer buffer;
    int group_count;
    struct { // as the buffer holds them
        struct region_list_record list;
        struct region_record records[MAX_VOLUMES];
    } table;
} cml_regions;

cumulus_result cml_regions_start(cml_regions *regions, cml_gl *gl);
void cml_regions_stop(cml_regions *regions, cml_gl *gl);

void cml_regions_clear(cml_regions *regions);
// Adds enough work groups, each of `tile` items, to cover a portion of `size`, which is cut along
// z. NULL if that takes none.
struct region_record *cml_regions_add(cml_regions *regions, int volume, const int size[3],
                                      const int tile[3], cml_portion portion);
// Sends the list to the GPU, unless it is empty. Returns whether it did.
bool cml_regions_upload(const cml_regions *regions, cml_gl *gl);
// Initializers for a dispatch over the list that was sent. gl_WorkGroupID.z counts the layers.
#define CML_OVER_REGIONS(regions, layers)                                        \
    .groups = {cml_regions_columns(regions), cml_regions_rows(regions), layers}, \
    .region_table = {&(regions)->buffer, CML_READ}
int cml_regions_rows(const cml_regions *regions);
int cml_regions_columns(const cml_regions *regions);

#endif

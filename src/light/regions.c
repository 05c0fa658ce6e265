#include "light/regions.h"

#include "core/bindings.h"

_Static_assert(sizeof(struct region_record) % sizeof(vec4) == 0, "as std430 lays out an array");

// The least that OpenGL guarantees along one axis of a dispatch.
enum { MOST_GROUPS = 65535 };

cumulus_result cml_regions_start(cml_regions *regions, cml_gl *gl) {
    return cml_buffer_create(gl, GL_SHADER_STORAGE_BUFFER, sizeof regions->records, "light regions",
                             &regions->buffer);
}

void cml_regions_stop(cml_regions *regions, cml_gl *gl) {
    cml_buffer_destroy(gl, &regions->buffer);
}

void cml_regions_clear(cml_regions *regions) {
    regions->count = regions->group_count = 0;
}

struct region_record *cml_regions_add(cml_regions *regions, int volume, const int size[3],
                                      const int tile[3], cml_portion portion) {
    if (portion.to == portion.from) {
        return NULL;
    }
    struct region_record *region = &regions->records[regions->count];
    *region = (struct region_record){.first_group = regions->group_count, .volume = volume};
    for (int axis = 0; axis < 3; axis++) {
        region->groups[axis] = (size[axis] + tile[axis] - 1) / tile[axis];
    }
    region->first_slab = region->groups[2] * portion.from / portion.of;
    region->groups[2] = region->groups[2] * portion.to / portion.of - region->first_slab;
    if (region->groups[2] == 0) {
        return NULL;
    }
    regions->count++;
    regions->group_count += region->groups[0] * region->groups[1] * region->groups[2];
    return region;
}

bool cml_regions_upload(const cml_regions *regions, cml_gl *gl) {
    if (regions->count > 0) {
        cml_buffer_fill(gl, &regions->buffer, STORAGE_SLOT_REGIONS, regions->records,
                        (size_t)regions->count * sizeof *regions->records);
    }
    return regions->count > 0;
}

void cml_regions_run(const cml_regions *regions, cml_gl *gl, const cml_program *kernel,
                     int layers) {
    const int rows = (regions->group_count + MOST_GROUPS - 1) / MOST_GROUPS;
    const int columns = (regions->group_count + rows - 1) / rows;
    cml_program_set_int(gl, kernel, LOCATION_REGION_COUNT, regions->count);
    cml_kernel_run(gl, kernel, columns * kernel->group_size[0], rows * kernel->group_size[1],
                   layers * kernel->group_size[2]);
    cml_kernels_finish(gl);
}

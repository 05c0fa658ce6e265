#include "billboard/quads.h"

#include "billboard/strips.h"
#include "billboard/views.h"
#include "core/scalar.h"

#include <cglm/ivec4.h>
#include <cglm/vec3.h>

#include <math.h>
#include <string.h>

// A billboard takes two quads while it cross-fades between two views.
enum { QUADS_EACH = 2, CAPACITY_STEP = 256 };

// A billboard fades out over this fraction of its width as it nears geometry (a soft particle).
static const float SOFTNESS = 0.1F;
// Two mip levels are blended over only this fraction of an octave, so most pixels need one fetch.
static const float LEVEL_BLEND = 0.3F;
// With this mip bias, level 0 is used alone until a pixel spans about 1.5 of its texels.
static const float LEVEL_BIAS = 0.1F;

static size_t gpu_bytes(int capacity) {
    const int quads = QUADS_EACH * capacity;
    return sizeof(struct quad_header) + (size_t)quads * sizeof(struct quad_record) +
           cml_strips_greatest_size(quads) * sizeof(uint32_t);
}

static size_t cpu_bytes(int capacity) {
    return (size_t)capacity *
               (sizeof(cml_visible_billboard) + 2 * sizeof(uint64_t) + QUADS_EACH * sizeof(ivec4)) +
           gpu_bytes(capacity);
}

cumulus_result cml_quad_table_reserve(cml_quad_table *table, cml_hooks *hooks, int count) {
    if (count <= table->capacity) {
        return CUMULUS_OK;
    }
    cml_quad_table made = {.capacity = (count + CAPACITY_STEP - 1) / CAPACITY_STEP * CAPACITY_STEP};
    made.visible = cml_allocate(hooks, cpu_bytes(made.capacity), "sorting billboards");
    if (!made.visible) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    made.keys = (void *)&made.visible[made.capacity];
    made.quad_bounds = (void *)&made.keys[(size_t)made.capacity * 2];
    made.header = (void *)&made.quad_bounds[(size_t)made.capacity * QUADS_EACH];
    cml_quad_table_release(table, hooks);
    *table = made;
    return CUMULUS_OK;
}

void cml_quad_table_release(cml_quad_table *table, cml_hooks *hooks) {
    cml_release(hooks, table->visible, cpu_bytes(table->capacity));
    *table = (cml_quad_table){0};
}

size_t cml_quad_table_greatest_size(const cml_quad_table *table) {
    return gpu_bytes(table->capacity);
}

// A radix sort, because qsort may allocate. Each key's low half is an index into table->visible.
static void sort_nearest_first(cml_quad_table *table, int count) {
    uint64_t *from = table->keys;
    uint64_t *to = &table->keys[table->capacity];
    for (int i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &table->visible[i].distance_m, sizeof bits);
        // Makes the bits sort as floats do. Distances can be negative in an orthographic view.
        bits = bits >> 31 ? ~bits : bits | 1U << 31;
        from[i] = (uint64_t)bits << 32 | (uint64_t)i;
    }
    for (int shift = 32; shift < 64; shift += 8) {
        int starts[257] = {0};
        for (int i = 0; i < count; i++) {
            starts[(from[i] >> shift & 255) + 1]++;
        }
        for (int digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (int i = 0; i < count; i++) {
            to[starts[from[i] >> shift & 255]++] = from[i];
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
}

// A quad's unit right and up vectors, and its size in metres along them.
typedef struct quad_basis {
    vec3 axes[2];
    float size[2];
} quad_basis;

static quad_basis basis_of(cml_visible_billboard *visible, const cml_sheet_region *region,
                           cml_blended_view view) {
    const float *normal = visible->normal;
    quad_basis made = {.axes = {{-normal[2], 0.0F, normal[0]}},
                       .size = {visible->box[0], visible->box[1]}};
    if (view.is_polar) {
        glm_vec3_copy((vec3){1.0F, 0.0F, 0.0F}, made.axes[0]);
        glm_vec3_muladds(visible->normal, -normal[0], made.axes[0]);
    }
    glm_vec3_normalize(made.axes[0]);
    glm_vec3_cross(made.axes[0], visible->normal, made.axes[1]);
    if (visible->billboard->is_mirrored) {
        glm_vec3_negate(made.axes[0]);
    }
    if (region->is_baked) {
        const cml_picture_view *taken = &cml_baked_views[view.index];
        made.size[1] = visible->box[1] * taken->cosine + visible->box[2] * fabsf(taken->sine);
    }
    return made;
}

// Bounds a quad that reaches behind the eye, which needs clipping. It is too slow for every quad.
static void bound_near_quad(const cml_camera *camera, const cml_visible_billboard *visible,
                            const quad_basis *quad, ivec4 bounds) {
    cml_matrix world_from_quad = cml_translation(camera->eye);
    for (int i = 0; i < 3; i++) {
        world_from_quad.at[i][0] = quad->axes[0][i] * quad->size[0];
        world_from_quad.at[i][1] = quad->axes[1][i] * quad->size[1];
        world_from_quad.at[i][3] += visible->centre[i];
    }
    cml_camera_bound_box(camera, world_from_quad, (cml_vector){{-0.5, -0.5, 0.0}},
                         (cml_vector){{0.5, 0.5, 0.0}}, bounds);
}

static double row_times(const double row[4], const vec3 vector) {
    return row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2];
}

// Finds the rectangle of pixels that a quad can touch. Returns false if it is empty.
static bool bound_quad(const cml_camera *camera, const cml_visible_billboard *visible,
                       const quad_basis *quad, ivec4 bounds) {
    double clip[3][4]; // x, y and w of each corner
    for (int i = 0; i < 3; i++) {
        const double *row = camera->clip_from_eye.at[i < 2 ? i : 3];
        const double centre = row_times(row, visible->centre) + row[3];
        const double right = 0.5 * quad->size[0] * row_times(row, quad->axes[0]);
        const double up = 0.5 * quad->size[1] * row_times(row, quad->axes[1]);
        for (int corner = 0; corner < 4; corner++) {
            clip[i][corner] = centre + (corner & 1 ? right : -right) + (corner & 2 ? up : -up);
        }
    }
    const double *w = clip[2];
    if (w[0] <= 0.0 || w[1] <= 0.0 || w[2] <= 0.0 || w[3] <= 0.0) {
        bound_near_quad(camera, visible, quad, bounds);
        return bounds[0] < bounds[2] && bounds[1] < bounds[3];
    }
    for (int axis = 0; axis < 2; axis++) {
        const float size = (float)camera->size[axis];
        float low = INFINITY;
        float high = -INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            const float at = (float)(0.5 + 0.5 * clip[axis][corner] / w[corner]) * size;
            low = glm_min(low, at);
            high = glm_max(high, at);
        }
        // The edge is antialiased over a pixel, so the bounds are widened by half of one.
        bounds[axis] = (int)glm_clamp(low - 0.5F, 0.0F, size);
        bounds[axis + 2] = (int)glm_clamp(high + 1.5F, 0.0F, size);
    }
    return bounds[0] < bounds[2] && bounds[1] < bounds[3];
}

static void choose_levels(struct quad_record *record, const cml_sheet_region *region, int column,
                          int row) {
    const int *cell = region->levels[0].cell;
    const float texels = (float)cell[0] / record->pixels[0] * (float)cell[1] / record->pixels[1];
    const int last = region->level_count - 1;
    const float level = glm_clamp(0.5F * log2f(texels) + LEVEL_BIAS, 0.0F, (float)last);
    const int finer = (int)level;
    record->coarser_share = glm_max(1.0F - (1.0F - (level - (float)finer)) / LEVEL_BLEND, 0.0F);
    cml_region_find_cell(region, finer, column, row, record->finer);
    cml_region_find_cell(region, cml_min(finer + 1, last), column, row, record->coarser);
}

static void fill_record(struct quad_record *record, cml_visible_billboard *visible,
                        quad_basis *quad, const cml_billboard_frame *frame) {
    const cumulus_billboards *set = visible->set;
    const cml_frame_block *block = frame->block;
    *record = (struct quad_record){
        .distance_m = visible->distance_m,
        .darkening = set->desc.darkening,
        .rim = set->desc.rim,
        .height_m = visible->box[1],
        .softness_m = SOFTNESS * visible->box[0],
        .is_curved = set->desc.curved || frame->site->is_centred,
    };
    glm_vec3_copy(visible->normal, record->normal);
    glm_vec3_copy(visible->centre, record->centre);
    glm_vec3_scale(quad->axes[0], 1.0F / quad->size[0], record->across);
    glm_vec3_scale(quad->axes[1], -1.0F / quad->size[1], record->down);
    record->across[3] = 0.5F - glm_vec3_dot(record->across, visible->centre);
    record->down[3] = 0.5F - glm_vec3_dot(record->down, visible->centre);
    const float pixel_m = block->camera.pixel_m + block->camera.pixel_angle * visible->distance_m;
    record->pixels[0] = quad->size[0] / pixel_m;
    record->pixels[1] = quad->size[1] / pixel_m;

    vec3 to_sun = {block->lighting.to_sun[0], block->lighting.to_sun[1], block->lighting.to_sun[2]};
    for (int i = 0; i < 3; i++) {
        float *axis = i < 2 ? quad->axes[i] : visible->normal;
        record->to_sun[i] = glm_vec3_dot(axis, to_sun);
        record->zenith[i] = axis[1];
        record->travel[i] = (float)(visible->wind[i] * (frame->previous_time - frame->time));
    }
}

static void add_quads(cml_quad_table *table, cml_visible_billboard *visible,
                      const cml_sheet_region *region, const cml_billboard_frame *frame) {
    struct quad_record *records = (void *)&table->header[1];
    cml_blended_view views[QUADS_EACH];
    const int view_count = cml_views_select(region->is_baked, visible->normal[1], views);
    for (int i = 0; i < view_count; i++) {
        quad_basis quad = basis_of(visible, region, views[i]);
        int *bounds = table->quad_bounds[table->count];
        if (!bound_quad(frame->camera, visible, &quad, bounds)) {
            continue;
        }
        struct quad_record *record = &records[table->count++];
        fill_record(record, visible, &quad, frame);
        record->opacity = visible->opacity * views[i].opacity;
        record->side_offset = (float)region->side_offset;
        const int cell = region->is_baked ? visible->picture * CML_BAKED_VIEWS + views[i].index
                                          : visible->picture;
        choose_levels(record, region, cell % region->grid[0], cell / region->grid[0]);
        for (int axis = 0; axis < 2; axis++) {
            table->bounds[axis] = cml_min(table->bounds[axis], bounds[axis]);
            table->bounds[axis + 2] = cml_max(table->bounds[axis + 2], bounds[axis + 2]);
        }
    }
}

void cml_quad_table_fill(cml_quad_table *table, const cumulus_billboards *const *sets,
                         const cml_sheet *sheet, const cml_billboard_frame *frame) {
    int visible_count = 0;
    for (int id = 0; id < CUMULUS_MAX_BILLBOARD_SETS; id++) {
        if (sets[id]) {
            visible_count += cml_billboards_cull(sets[id], &sheet->regions[id], frame,
                                                 &table->visible[visible_count]);
        }
    }
    table->count = 0;
    if (visible_count == 0) {
        return;
    }
    sort_nearest_first(table, visible_count);
    const int *size = frame->camera->size;
    glm_ivec4_copy((ivec4){size[0], size[1], 0, 0}, table->bounds);
    for (int i = 0; i < visible_count; i++) {
        cml_visible_billboard *visible = &table->visible[(uint32_t)table->keys[i]];
        add_quads(table, visible, &sheet->regions[visible->set->id], frame);
    }

    const size_t first_word =
        (sizeof(struct quad_header) + (size_t)table->count * sizeof(struct quad_record)) /
        sizeof(uint32_t);
    *table->header = (struct quad_header){
        .quad_count = table->count,
        .first_word = (int)first_word,
        .sheet_texel = {1.0F / (float)sheet->texture.size[0], 1.0F / (float)sheet->texture.size[1]},
    };
    uint32_t *words = (uint32_t *)(void *)table->header + first_word;
    table->size = (first_word + cml_strips_fill(table->header, table->quad_bounds, size, words)) *
                  sizeof(uint32_t);
}

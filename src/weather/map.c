#include "weather/map.h"

#include "core/scalar.h"

#include <string.h>

enum { MAX_LEVELS = 14 };
_Static_assert(CUMULUS_MAX_MAP_SIDE < 1 << MAX_LEVELS, "the largest map ends in one texel");

// What a plane is if the host does not give it.
static const uint8_t PLAIN[CML_MAP_CHANNELS] = {
    [CML_MAP_COVERAGE] = 255, [CML_MAP_BASE] = 0, [CML_MAP_TOP] = 255, [CML_MAP_DENSITY] = 255};

// Where one mip level is in the map's texels. Its rows are padded to a multiple of 4 texels.
typedef struct level_layout {
    int size[2];
    int row_texels;
    size_t channels;
    size_t start, end;
} level_layout;

static level_layout layout_of(const cml_map *map, int level) {
    level_layout layout = {.channels = map->has_shape ? CML_MAP_CHANNELS : 1};
    for (int i = 0; i <= level; i++) {
        layout.size[0] = cml_mip_side(map->size[0], i);
        layout.size[1] = cml_mip_side(map->size[1], i);
        layout.row_texels = (layout.size[0] + 3) / 4 * 4;
        layout.start = layout.end;
        layout.end += (size_t)layout.row_texels * (size_t)layout.size[1] * layout.channels;
    }
    return layout;
}

static uint8_t *texel_at(const cml_map *map, const level_layout *layout, int x, int y) {
    return map->texels + layout->start +
           ((size_t)y * (size_t)layout->row_texels + (size_t)x) * layout->channels;
}

static size_t byte_count(const cml_map *map) {
    return layout_of(map, map->texture.levels - 1).end;
}

// Gives a map that has its size and shape a texture, and texels of 0.
static cumulus_result allocate(cml_map *map, cml_gl *gl) {
    const cml_texture_desc desc = {"weather map",
                                   map->has_shape ? FORMAT_RGBA8 : FORMAT_R8,
                                   {map->size[0], map->size[1], 0},
                                   CML_MIP_LEVELS,
                                   CML_ACCOUNT_FIELD};
    CML_TRY(cml_textures_create(gl, &desc, 1, &map->texture));
    map->texels = cml_allocate(gl->hooks, byte_count(map), "a weather map");
    if (!map->texels) {
        cml_textures_destroy(gl, &map->texture, 1);
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    return CUMULUS_OK;
}

void cml_map_release(cml_map *map, cml_gl *gl, bool has_gl) {
    if (cml_map_exists(map)) {
        cml_release(gl->hooks, map->texels, byte_count(map));
        cml_textures_release(gl, &map->texture, 1, has_gl);
    }
    *map = (cml_map){0};
}

// The finer texels under a coarser one, along one axis. Where a side is odd they are three, and
// count by how much of each is covered. So every level spans the same ground, with the same mean.
typedef struct footprint {
    int first, count;
    uint32_t weights[3]; // they add up to the finer side
} footprint;

static footprint footprint_of(int index, int fine_side) {
    const uint32_t half = (uint32_t)fine_side / 2;
    if (fine_side == 1) {
        return (footprint){0, 1, {1}};
    }
    if (fine_side % 2 == 0) {
        return (footprint){2 * index, 2, {half, half}};
    }
    return (footprint){2 * index, 3, {half - (uint32_t)index, half, (uint32_t)index + 1}};
}

// Ties round to even, since rounding them up would brighten every level by an eighth of a step.
static uint8_t rounded_quotient(uint64_t sum, uint64_t total) {
    const uint64_t quotient = sum / total;
    return (uint8_t)(quotient + (2 * (sum % total) + quotient % 2 > total));
}

static void filter_row(const cml_map *map, const level_layout *fine, int y,
                       const cml_texel_rectangle *part, uint8_t *out) {
    const footprint down = footprint_of(y, fine->size[1]);
    const size_t channels = fine->channels;
    const size_t row_bytes = (size_t)fine->row_texels * channels;
    const bool is_even = fine->size[0] % 2 == 0 && fine->size[1] % 2 == 0;
    for (int x = part->origin[0]; x < part->origin[0] + part->size[0]; x++) {
        const footprint across = footprint_of(x, fine->size[0]);
        const uint8_t *in = texel_at(map, fine, across.first, down.first);
        for (size_t channel = 0; channel < channels; channel++, in++) {
            if (is_even) {
                const int sum = in[0] + in[channels] + in[row_bytes] + in[row_bytes + channels];
                *out++ = rounded_quotient((uint64_t)sum, 4);
                continue;
            }
            uint64_t sum = 0;
            for (size_t j = 0; j < (size_t)down.count; j++) {
                for (size_t i = 0; i < (size_t)across.count; i++) {
                    sum += (uint64_t)down.weights[j] * across.weights[i] *
                           in[j * row_bytes + i * channels];
                }
            }
            *out++ = rounded_quotient(sum, (uint64_t)fine->size[0] * (uint64_t)fine->size[1]);
        }
    }
}

// Filters a rectangle of the first level into the others, and uploads all that has changed.
static void spread(cml_map *map, cml_gl *gl, const int origin[2], const int size[2]) {
    cml_texel_rectangle parts[MAX_LEVELS];
    level_layout fine = layout_of(map, 0);
    parts[0] = (cml_texel_rectangle){{origin[0], origin[1]},
                                     {size[0], size[1]},
                                     texel_at(map, &fine, origin[0], origin[1]),
                                     fine.row_texels};
    for (int level = 1; level < map->texture.levels; level++) {
        const level_layout coarse = layout_of(map, level);
        const cml_texel_rectangle *changed = &parts[level - 1];
        cml_texel_rectangle *part = &parts[level];
        for (int axis = 0; axis < 2; axis++) {
            const int last = changed->origin[axis] + changed->size[axis] - 1;
            part->origin[axis] = cml_max(changed->origin[axis] - fine.size[axis] % 2, 0) / 2;
            part->size[axis] = cml_min(last / 2 + 1, coarse.size[axis]) - part->origin[axis];
        }
        part->bytes = texel_at(map, &coarse, part->origin[0], part->origin[1]);
        part->row_texels = coarse.row_texels;
        for (int y = part->origin[1]; y < part->origin[1] + part->size[1]; y++) {
            filter_row(map, &fine, y, part, texel_at(map, &coarse, part->origin[0], y));
        }
        fine = coarse;
    }
    cml_texture_write_levels(gl, &map->texture, parts);
}

// A plane that the patch lacks is left alone, or made plain if the map `is_new`.
static void paste(cml_map *map, cml_gl *gl, const int origin[2], const cumulus_weather_map *patch,
                  bool is_new) {
    const uint8_t *const planes[CML_MAP_CHANNELS] = {[CML_MAP_COVERAGE] = patch->coverage,
                                                     [CML_MAP_BASE] = patch->base,
                                                     [CML_MAP_TOP] = patch->top,
                                                     [CML_MAP_DENSITY] = patch->density};
    const level_layout layout = layout_of(map, 0);
    const size_t row_stride = patch->row_stride ? patch->row_stride : patch->width * patch->stride;
    for (size_t y = 0; y < patch->height; y++) {
        uint8_t *row = texel_at(map, &layout, origin[0], origin[1] + (int)y);
        for (size_t channel = 0; channel < layout.channels; channel++) {
            const uint8_t *plane = planes[channel];
            const uint8_t *in = plane ? plane + y * row_stride : &PLAIN[channel];
            const size_t stride = plane ? patch->stride : 0;
            const size_t width = plane || is_new ? patch->width : 0;
            for (size_t x = 0; x < width; x++) {
                row[x * layout.channels + channel] = in[x * stride];
            }
        }
    }
    spread(map, gl, origin, (const int[]){(int)patch->width, (int)patch->height});
}

cumulus_result cml_map_set(cml_map *map, cml_gl *gl, const cumulus_weather_map *given) {
    const bool is_global = given->projection == CUMULUS_MAP_GLOBAL;
    cml_map made = {
        .size = {(int)given->width, (int)given->height},
        .has_shape = given->base || given->top || given->density,
        .is_global = is_global,
        .texel_m = given->texel_size,
        .corner_m = {given->corner[0], given->corner[1]},
        .repeats = given->repeats || is_global,
        .drifts = given->drifts,
        .revision = map->revision + 1,
    };
    CML_TRY(allocate(&made, gl));
    paste(&made, gl, (const int[]){0, 0}, given, true);
    cml_map_release(map, gl, true);
    *map = made;
    return CUMULUS_OK;
}

cumulus_result cml_map_copy(cml_map *map, cml_gl *gl, const cml_map *original) {
    if (!cml_map_exists(original)) {
        return CUMULUS_OK;
    }
    cml_map made = *original;
    CML_TRY(allocate(&made, gl));
    memcpy(made.texels, original->texels, layout_of(&made, 0).end);
    spread(&made, gl, (const int[]){0, 0}, made.size);
    *map = made;
    return CUMULUS_OK;
}

void cml_map_update(cml_map *map, cml_gl *gl, const int origin[2],
                    const cumulus_weather_map *patch) {
    paste(map, gl, origin, patch, false);
    map->revision++;
}

cml_sampled cml_map_sampled(const cml_map *map) {
    const cml_sampler level = map->repeats ? CML_TRILINEAR_TILING : CML_TRILINEAR;
    return (cml_sampled){&map->texture, map->is_global ? CML_TRILINEAR_GLOBAL : level};
}

// Finds the two texels on either side of a coordinate, and returns the weight of the second.
static double neighbours(double coordinate, int side, bool repeats, int texels[2]) {
    const double inside = repeats ? coordinate - floor(coordinate) : coordinate;
    const double place = cml_clamp(inside, 0.0, 1.0) * side - 0.5;
    const int first = (int)floor(place);
    texels[0] = first >= 0 ? first : repeats ? side - 1 : 0;
    texels[1] = first + 1 < side ? first + 1 : repeats ? 0 : side - 1;
    return place - first;
}

static void add_bilinear(const cml_map *map, double u, double v, int level, double weight,
                         double sums[CML_MAP_CHANNELS]) {
    const level_layout layout = layout_of(map, level);
    int columns[2];
    int rows[2];
    const double east = neighbours(u, layout.size[0], map->repeats, columns);
    const double south = neighbours(v, layout.size[1], map->repeats && !map->is_global, rows);
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *texel = texel_at(map, &layout, columns[corner % 2], rows[corner / 2]);
        const double share = (corner % 2 ? east : 1.0 - east) * (corner / 2 ? south : 1.0 - south);
        for (size_t channel = 0; channel < layout.channels; channel++) {
            sums[channel] += weight * share * texel[channel];
        }
    }
}

void cml_map_sample(const cml_map *map, double u, double v, double level,
                    float values[CML_MAP_CHANNELS]) {
    double sums[CML_MAP_CHANNELS] = {0};
    size_t channels = 0;
    if (cml_map_exists(map)) {
        channels = layout_of(map, 0).channels;
        const double clamped = cml_clamp(level, 0.0, map->texture.levels - 1);
        const int finer = (int)clamped;
        add_bilinear(map, u, v, finer, 1.0 - (clamped - finer), sums);
        if (clamped > finer) {
            add_bilinear(map, u, v, finer + 1, clamped - finer, sums);
        }
    }
    for (size_t channel = 0; channel < CML_MAP_CHANNELS; channel++) {
        values[channel] = (float)((channel < channels ? sums[channel] : PLAIN[channel]) / 255.0);
    }
}

/* Gives the weather one layer for each slot in use, as deep as all stations need, and paints the
 * coverage, the base and the top at each place into that layer's map. Its precipitation and its
 * density are those at the eye: a map has no plane for the one, and too few levels for the other.
 */
#include "io/error.h"
#include "io/metar/globe.h"
#include "io/metar/region.h"
#include "io/scene/host_space.h"

#include <math.h>
#include <string.h>

enum { SIDE = CML_IO_REGION_SIDE };

/* The maps reach beyond the outermost stations by this share of their span, and are never narrower
 * than the next. Further out, their edges go on for ever. */
static const double MARGIN = 0.2;
static const double LEAST_WIDTH_M = 40e3;
/* A layer has few rows of cells, and cloud that is thinner than this share of it would fall between
 * them. */
static const float LEAST_DEPTH = 0.15F;
/* Fog is made deeper at each end by this share of its layer, whose rows blur its base and its top.
 */
static const float FOG_PADDING = 0.07F;
/* Of a layer. */
static const float LOWEST_BASE_M = -1000.0F;
static const float GREATEST_THICKNESS_M = 20000.0F;
static const float DENSITIES[2] = {0.01F, 10.0F};
/* The layers follow the eye in steps of this share, so that most frames set nothing. */
static const float LEAST_CHANGE = 0.02F;
/* In mm/h. Less than this comes from a far station, and is not worth drawing. */
static const float LEAST_PRECIPITATION = 1e-3F;

size_t cml_io_list_sites(const cumulus_region *region, bool is_for_cloud,
                         cml_io_site sites[CUMULUS_MAX_REGION_STATIONS]) {
    size_t count = 0;
    for (size_t i = 0; i < region->station_count; i++) {
        const cml_io_station *station = &region->stations[i];
        if (is_for_cloud ? station->has_cloud : station->has_air) {
            sites[count++] = (cml_io_site){{station->place[0], station->place[1]}, (uint16_t)i};
        }
    }
    return count;
}

cml_io_column cml_io_cloud_among(const cumulus_region *region, const cml_io_neighbours *nearest) {
    const cml_io_column *columns[CML_IO_NEIGHBOURS] = {NULL};
    for (int i = 0; i < nearest->count; i++) {
        columns[i] = &region->stations[nearest->indices[i]].cloud;
    }
    return cml_io_blend_columns(columns, nearest->weights, nearest->count);
}

static void lay_grid(cumulus_region *region) {
    cml_io_region_maps *maps = &region->maps;
    cml_io_site sites[CUMULUS_MAX_REGION_STATIONS];
    const size_t count = cml_io_list_sites(region, true, sites);
    double middle[2] = {0.0, 0.0};
    double width = LEAST_WIDTH_M;
    for (int axis = 0; count > 0 && axis < 2; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            least = fmin(least, sites[i].place[axis]);
            most = fmax(most, sites[i].place[axis]);
        }
        middle[axis] = 0.5 * (least + most);
        width = fmax(width, (1.0 + 2.0 * MARGIN) * (most - least));
    }
    maps->texel_size = width / SIDE;
    for (int axis = 0; axis < 2; axis++) {
        maps->corner[axis] = middle[axis] - 0.5 * SIDE * maps->texel_size;
    }
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const double place[2] = {maps->corner[0] + (column + 0.5) * maps->texel_size,
                                     maps->corner[1] + (row + 0.5) * maps->texel_size};
            maps->neighbours[row * SIDE + column] = cml_io_neighbours_at(sites, count, place);
        }
    }
    memset(maps->has_map, 0, sizeof maps->has_map);
}

static float density_of(double log_density) {
    return fminf(fmaxf((float)exp(log_density), DENSITIES[0]), DENSITIES[1]);
}

/* It spans the slot's cloud in every old and latest report, and has their mean wind and density. */
static cumulus_layer layer_for(const cumulus_region *region, int slot) {
    float base = INFINITY;
    float top = -INFINITY;
    double weight = 0.0;
    double wind[2] = {0.0, 0.0};
    double place[2] = {0.0, 0.0};
    double log_density = 0.0;
    for (size_t i = 0; i < 2 * region->station_count; i++) {
        const cml_io_station *station = &region->stations[i / 2];
        const cml_io_slot *part =
            &(i % 2 ? &station->old_cloud : &station->latest_cloud)->slots[slot];
        if (part->coverage > 0.0F) {
            base = fminf(base, part->base);
            top = fmaxf(top, part->top);
            weight += part->coverage;
            for (int axis = 0; axis < 2; axis++) {
                wind[axis] += (double)part->coverage * part->wind[axis];
                place[axis] += (double)part->coverage * station->place[axis];
            }
            log_density += (double)part->coverage * part->log_density;
        }
    }
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    layer.type = cml_io_slot_type(slot);
    layer.coverage = weight > 0.0 ? 1.0F : 0.0F;
    if (weight > 0.0) {
        const float padding_m = slot == CML_IO_FOG_SLOT ? FOG_PADDING * (top - base) : 0.0F;
        layer.base = fmaxf(base - padding_m, LOWEST_BASE_M);
        layer.thickness = fminf(top + padding_m - layer.base, GREATEST_THICKNESS_M);
        layer.density = density_of(log_density / weight);
        layer.wind[0] = wind[0] / weight;
        layer.wind[2] = wind[1] / weight;
        const cml_io_globe globe = cml_io_globe_of(region->context, region->atmosphere);
        cml_io_wind_to_anchor(&globe, (const double[]){place[0] / weight, place[1] / weight},
                              layer.wind);
        cml_io_reorient_doubles(cml_io_space_of(region->context).to_host, layer.wind);
    }
    return layer;
}

static void follow_eye(const cml_io_slot *at_eye, cumulus_layer *layer) {
    layer->precipitation =
        at_eye->precipitation > LEAST_PRECIPITATION ? at_eye->precipitation : 0.0F;
    /* If no station near the eye has fog, that of far ones has the mean density of all. */
    if (at_eye->coverage > 0.0F) {
        layer->density = density_of(at_eye->log_density);
    }
}

static bool has_changed(float old, float latest) {
    return fabsf(latest - old) > LEAST_CHANGE * old;
}

static bool lags_behind_eye(const cml_io_region_maps *maps, const cml_io_column *at_eye) {
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        const cumulus_layer *old = &maps->layers[slot];
        cumulus_layer latest = *old;
        follow_eye(&at_eye->slots[slot], &latest);
        if (old->coverage > 0.0F && (has_changed(old->precipitation, latest.precipitation) ||
                                     has_changed(old->density, latest.density))) {
            return true;
        }
    }
    return false;
}

static cumulus_result set_layers(cumulus_region *region, const cml_io_column *at_eye) {
    cml_io_region_maps *maps = &region->maps;
    cumulus_layer layers[CML_IO_SLOTS];
    int wanted = 0;
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        layers[slot] = layer_for(region, slot);
        follow_eye(&at_eye->slots[slot], &layers[slot]);
        wanted += layers[slot].coverage > 0.0F;
    }
    _Static_assert(CML_IO_SLOTS == CUMULUS_MAX_LAYERS + 1, "one must make way");
    if (wanted > CUMULUS_MAX_LAYERS) {
        layers[CML_IO_HIGH_SLOT].coverage = 0.0F;
    }
    cumulus_layer used[CML_IO_SLOTS];
    size_t count = 0;
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        const cumulus_layer layer = layers[slot];
        cumulus_layer *old = &maps->layers[slot];
        maps->has_map[slot] = maps->has_map[slot] && layer.coverage == old->coverage &&
                              layer.base == old->base && layer.thickness == old->thickness;
        *old = layer;
        if (layer.coverage > 0.0F) {
            used[count++] = layer;
        }
    }
    return cumulus_weather_set_layers(region->weather, used, count, 0.0);
}

static uint8_t byte_of(float share) {
    return (uint8_t)lroundf(share < 0.0F ? 0.0F : share > 1.0F ? 255.0F : 255.0F * share);
}

static void paint_texel(cumulus_region *region, int index) {
    cml_io_region_maps *maps = &region->maps;
    const cml_io_column cloud = cml_io_cloud_among(region, &maps->neighbours[index]);
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        const cumulus_layer *layer = &maps->layers[slot];
        const cml_io_slot *here = &cloud.slots[slot];
        if (layer->coverage > 0.0F) {
            const float padding = slot == CML_IO_FOG_SLOT ? FOG_PADDING : 0.0F;
            const float base = here->coverage > 0.0F
                                   ? (here->base - layer->base) / layer->thickness - padding
                                   : 0.0F;
            const float top = (here->top - layer->base) / layer->thickness + padding;
            uint8_t *texel = maps->texels[slot][index];
            texel[0] = byte_of(here->coverage);
            texel[1] = byte_of(base);
            texel[2] = byte_of(top > base + LEAST_DEPTH ? top : base + LEAST_DEPTH);
        }
    }
}

static bool needs_paint(const cumulus_region *region, const cml_io_neighbours *nearest) {
    bool is_stale = false;
    for (int i = 0; i < nearest->count; i++) {
        is_stale = is_stale || region->stations[nearest->indices[i]].needs_paint;
    }
    return is_stale;
}

/* Hands the weather the rows from `first` to before `end`, or a whole map where it has none. */
static cumulus_result upload(cumulus_region *region, int first, int end) {
    cml_io_region_maps *maps = &region->maps;
    size_t index = 0;
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        if (maps->layers[slot].coverage == 0.0F) {
            continue;
        }
        const bool is_patch = maps->has_map[slot];
        const uint8_t *texel = maps->texels[slot][is_patch ? first * SIDE : 0];
        cumulus_weather_map map;
        cumulus_weather_map_init(&map, sizeof map);
        map.width = SIDE;
        map.height = is_patch ? (uint32_t)(end - first) : SIDE;
        map.texel_size = maps->texel_size;
        memcpy(map.corner, maps->corner, sizeof map.corner);
        map.repeats = 0;
        map.stride = sizeof **maps->texels;
        map.coverage = texel;
        map.base = texel + 1;
        map.top = texel + 2;
        CML_IO_TRY(is_patch ? cumulus_weather_update_layer_map(region->weather, index, 0,
                                                               (uint32_t)first, &map)
                            : cumulus_weather_set_layer_map(region->weather, index, &map));
        maps->has_map[slot] = true;
        index++;
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_paint_region(cumulus_region *region, const double eye[2]) {
    cml_io_region_maps *maps = &region->maps;
    if (maps->needs_grid) {
        lay_grid(region);
    }
    if (maps->neighbours[0].count == 0) {
        maps->needs_grid = false; /* no station has seen the cloud, which stays as it is */
        return CUMULUS_OK;
    }
    cml_io_site sites[CUMULUS_MAX_REGION_STATIONS];
    const cml_io_neighbours nearest =
        cml_io_neighbours_at(sites, cml_io_list_sites(region, true, sites), eye);
    const cml_io_column at_eye = cml_io_cloud_among(region, &nearest);
    CML_IO_TRY(cumulus_weather_set_freezing_level(
        region->weather, fmax(round((double)at_eye.freezing_level), CML_IO_LOWEST_FREEZING_LEVEL)));
    maps->needs_layers = maps->needs_layers || lags_behind_eye(maps, &at_eye);
    if (maps->needs_grid || maps->needs_layers) {
        CML_IO_TRY(set_layers(region, &at_eye));
    }
    bool paints_all = false;
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        paints_all = paints_all || (maps->layers[slot].coverage > 0.0F && !maps->has_map[slot]);
    }
    bool paints_any = paints_all;
    for (size_t i = 0; i < region->station_count; i++) {
        paints_any = paints_any || region->stations[i].needs_paint;
    }
    int first = SIDE;
    int end = 0;
    for (int i = 0; paints_any && i < CML_IO_REGION_TEXELS; i++) {
        if (paints_all || needs_paint(region, &maps->neighbours[i])) {
            paint_texel(region, i);
            first = first < SIDE ? first : i / SIDE;
            end = i / SIDE + 1;
        }
    }
    if (first < end) {
        CML_IO_TRY(upload(region, first, end));
    }
    maps->needs_grid = maps->needs_layers = false;
    for (size_t i = 0; i < region->station_count; i++) {
        region->stations[i].needs_paint = false;
    }
    return CUMULUS_OK;
}

/* The rules of the scene format that a range cannot state, most of them between keys. */
#include "io/scene/document.h"
#include "io/volume/dense_grid.h"
#include "io/volume/readers.h"

#include <math.h>

/* The same as libcumulus allows, so that a matrix which a host inverted in floats can be saved. */
static const double LAST_ROW_TOLERANCE = 1e-5;

static cumulus_result check_source_keys(cml_io_location where, const cml_io_section *section) {
    CML_IO_TRY(section->values.cloud.mesh
                   ? cml_io_forbid_keys(where, section,
                                        CML_IO_KEYS("file", "cells", "shape", "size", "coverage"),
                                        "is not for a cloud with a mesh")
                   : cml_io_forbid_keys(where, section,
                                        CML_IO_KEYS("mesh_size", "softness", "billow_size"),
                                        "is for a cloud with a mesh"));
    if (section->values.cloud.generator == CML_IO_AUTOMATON) {
        return CUMULUS_OK;
    }
    if (!cml_io_key_line(section, "frame_rate")) {
        CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("repeats", "start_time"),
                                      "is for a cloud with shape = automaton, or a frame_rate"));
    }
    return cml_io_forbid_keys(
        where, section,
        CML_IO_KEYS("initial_vapour", "vapour", "transition", "evaporation", "lifetime"),
        "is for a cloud with shape = automaton");
}

static cumulus_result check_file_source(cml_io_location where, const cml_io_section *section) {
    CML_IO_TRY(cml_io_forbid_keys(where, section,
                                  CML_IO_KEYS("shape", "seed", "size", "coverage", "wispiness"),
                                  "is for a generated cloud, but this one has a file"));
    const cml_io_grid_format format = cml_io_grid_format_of(section->values.cloud.file);
    if (format == CML_IO_SLICES) {
        return cml_io_forbid_keys(where, section, CML_IO_KEYS("cells"),
                                  "is for a raw file; a sheet of slices takes columns and rows");
    }
    CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("columns", "rows"),
                                  "is for a sheet of image slices"));
    if (format == CML_IO_OPENVDB || format == CML_IO_NANOVDB) {
        return cml_io_forbid_keys(
            where, section, CML_IO_KEYS("cells", "voxel_size"),
            "is not for a VDB file, which has its own; resize the cloud with scale");
    }
    if (format == CML_IO_RAW && !cml_io_key_line(section, "cells")) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "file"), CUMULUS_ERROR_FILE,
                           "a raw file does not say its size: add cells = X Y Z");
    }
    return format == CML_IO_RAW ? cml_io_forbid_keys(where, section, CML_IO_KEYS("grid"),
                                                     "is not for a raw file, which has only one")
                                : CUMULUS_OK;
}

/* The core would refuse it too, but only once the clouds ahead of it had been made. An automaton's
 * sides are multiples of 4. */
static cumulus_result check_generated_size(cml_io_location where, const cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    const int multiple = cloud->generator == CML_IO_AUTOMATON ? 4 : 1;
    const double voxel_size = (float)cloud->voxel_size;
    int64_t cells[3];
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = multiple * llround(cloud->shape.size[axis] / (multiple * voxel_size));
    }
    if (cml_io_dense_grid_is_too_large(cells)) {
        return CML_IO_FAIL(cml_io_at_line(where, section->line), CUMULUS_ERROR_LIMIT,
                           "[%.80s]: size over voxel_size is %lld x %lld x %lld cells; the limits "
                           "are %d a side and %d in all",
                           section->title, (long long)cells[0], (long long)cells[1],
                           (long long)cells[2], CUMULUS_MAX_CELLS_SIDE, CUMULUS_MAX_CELLS);
    }
    return CUMULUS_OK;
}

static cumulus_result check_source(cml_io_location where, const cml_io_section *section) {
    CML_IO_TRY(check_source_keys(where, section));
    if (section->values.cloud.file) {
        return check_file_source(where, section);
    }
    if (!cml_io_key_line(section, "shape") && !section->values.cloud.mesh) {
        return CML_IO_FAIL(cml_io_at_line(where, section->line), CUMULUS_ERROR_FILE,
                           "[%.80s] has no source: add file = PATH, mesh = PATH or shape = cumulus",
                           section->title);
    }
    CML_IO_TRY(cml_io_forbid_keys(where, section,
                                  CML_IO_KEYS("grid", "columns", "rows", "frame_rate"),
                                  "is for a cloud with a file"));
    double voxel_size = section->values.cloud.voxel_size;
    if (voxel_size < 0.001 || voxel_size > 1e5) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "voxel_size"), CUMULUS_ERROR_FILE,
                           "voxel_size is out of its range for a shape or a mesh, 0.001 to 1e5");
    }
    CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("cells"),
                                  "is for a raw file; a shape takes size and voxel_size"));
    return section->values.cloud.mesh ? CUMULUS_OK : check_generated_size(where, section);
}

/* A scale of 0 was likely meant to hide the object, which `alternative` does. */
static cumulus_result check_placement(cml_io_location where, const cml_io_section *section,
                                      const double scale[3], const double matrix[16],
                                      const char *alternative) {
    if (scale[0] == 0.0 || scale[1] == 0.0 || scale[2] == 0.0) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "scale"), CUMULUS_ERROR_FILE,
                           "scale must not be 0; turn it off with %s", alternative);
    }
    if (!cml_io_key_line(section, "transform")) {
        return CUMULUS_OK;
    }
    if (fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) + fabs(matrix[15] - 1.0) >
        LAST_ROW_TOLERANCE) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "transform"), CUMULUS_ERROR_FILE,
                           "transform is not affine: write it column by column, so that it ends "
                           "with the translation and 1");
    }
    return cml_io_forbid_keys(where, section, CML_IO_KEYS("position", "rotation", "scale"),
                              "cannot be combined with transform");
}

static cumulus_result check_disturber(cml_io_location where, const cml_io_section *section) {
    const cml_io_disturber *disturber = &section->values.disturber;
    if (!disturber->mesh && !cml_io_key_line(section, "radius")) {
        return CML_IO_FAIL(cml_io_at_line(where, section->line), CUMULUS_ERROR_FILE,
                           "[%.80s] has no shape: add mesh = PATH or radius = METRES",
                           section->title);
    }
    if (disturber->mesh) {
        CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("radius", "from", "to"),
                                      "is for a sphere or a capsule; grow a mesh with margin"));
    }
    return check_placement(where, section, disturber->placement.scale, disturber->desc.transform,
                           "enabled = false");
}

static cumulus_result check_camera(cml_io_location where, const cml_io_section *section) {
    const double *position = section->values.camera.position;
    const double *target = section->values.camera.target;
    if (cml_io_key_line(section, "target") && position[0] == target[0] &&
        position[1] == target[1] && position[2] == target[2]) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "target"), CUMULUS_ERROR_FILE,
                           "target is the camera's own position, which gives no direction");
    }
    return CUMULUS_OK;
}

static cumulus_result check_direction(cml_io_location where, const cml_io_section *section,
                                      const char *key, const float direction[3]) {
    if (direction[0] == 0.0F && direction[1] == 0.0F && direction[2] == 0.0F) {
        return CML_IO_FAIL(cml_io_at_key(where, section, key), CUMULUS_ERROR_FILE,
                           "%s is 0, which gives no direction", key);
    }
    return CUMULUS_OK;
}

static cumulus_result check_sky_direction(cml_io_location where, const cml_io_section *section,
                                          const char *key, const cml_io_sky_direction *direction) {
    if (!cml_io_key_line(section, key)) {
        return CUMULUS_OK;
    }
    CML_IO_TRY(check_direction(where, section, key, direction->vector));
    return cml_io_forbid_keys(where, section, CML_IO_KEYS("elevation", "azimuth"),
                              "cannot be combined with a vector that gives the direction");
}

/* A key of another type of light is most likely a forgotten type. */
static const struct {
    const char *const *keys;
    const char *reason;
} unused_keys[] = {
    [CUMULUS_LIGHT_DIRECTIONAL] =
        {CML_IO_KEYS("position", "intensity", "range", "direction", "inner_angle", "outer_angle",
                     "size", "width_direction"),
         "is not for a directional light; set type to point, spot or area"},
    [CUMULUS_LIGHT_POINT] = {CML_IO_KEYS("to_light", "irradiance", "direction", "inner_angle",
                                         "outer_angle", "size", "width_direction"),
                             "is not for a point light, which has position, intensity and range"},
    [CUMULUS_LIGHT_SPOT] =
        {CML_IO_KEYS("to_light", "irradiance", "size", "width_direction"),
         "is not for a spot light, which has position, intensity, range, direction, "
         "inner_angle and outer_angle"},
    [CUMULUS_LIGHT_AREA] =
        {CML_IO_KEYS("to_light", "irradiance", "inner_angle", "outer_angle"),
         "is not for an area light, which has position, intensity, range, direction, "
         "size and width_direction"},
};

const char *const *cml_io_keys_unused_by_light(uint32_t light_type) {
    return unused_keys[light_type].keys;
}

static cumulus_result check_light(cml_io_location where, const cml_io_section *section) {
    const cumulus_light_desc *desc = &section->values.light.desc;
    CML_IO_TRY(cml_io_forbid_keys(where, section, unused_keys[desc->type].keys,
                                  unused_keys[desc->type].reason));
    CML_IO_TRY(check_direction(where, section, "to_light", desc->to_light));
    CML_IO_TRY(check_direction(where, section, "direction", desc->direction));
    return check_direction(where, section, "width_direction", desc->width_direction);
}

static cumulus_result check_render(cml_io_location where, const cml_io_section *section) {
    const uint32_t side = section->values.render.environment_resolution;
    if ((side & (side - 1)) != 0) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "environment_resolution"),
                           CUMULUS_ERROR_FILE, "environment_resolution = %u is not a power of two",
                           (unsigned)side);
    }
    return CUMULUS_OK;
}

static cumulus_result check_map(cml_io_location where, const cml_io_section *section,
                                const cml_io_map *map) {
    static const char *const reason = "is for a map: add map = PATH";
    bool has_file = false;
    for (int plane = 0; plane < CML_IO_MAP_PLANES; plane++) {
        has_file = has_file || map->files[plane];
        if (!map->files[plane] && !map->files[0]) {
            CML_IO_TRY(cml_io_forbid_keys(where, section,
                                          CML_IO_KEYS(CML_IO_PLANE_KEYS[plane].channel), reason));
        }
    }
    if (!has_file) {
        CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("map_projection", "map_drifts"),
                                      reason));
    }
    if (has_file && map->placement.projection == CUMULUS_MAP_LEVEL) {
        return CUMULUS_OK;
    }
    return cml_io_forbid_keys(where, section,
                              CML_IO_KEYS("map_texel_size", "map_corner", "map_repeats"),
                              has_file ? "is not for a global map, which fits the planet" : reason);
}

static cumulus_result check_layer(cml_io_location where, const cml_io_section *section) {
    if (section->kind == CML_IO_LAYER) {
        CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("ordinal", "until"),
                                      "is for a [former_layer]"));
    }
    return check_map(where, section, &section->values.layer.map);
}

static cumulus_result check_strike(cml_io_location where, const cml_io_section *section) {
    const double *from = section->values.strike.from;
    const double *to = section->values.strike.to;
    const double length = hypot(to[0] - from[0], hypot(to[1] - from[1], to[2] - from[2]));
    if (length < 10.0 || length > 1e5) {
        return CML_IO_FAIL(cml_io_at_line(where, section->line), CUMULUS_ERROR_FILE,
                           "[%.80s] needs from and to, 10 m to 100 km apart", section->title);
    }
    return CUMULUS_OK;
}

static cumulus_result check_terrain(cml_io_location where, const cml_io_section *section) {
    return section->values.terrain.heights
               ? CUMULUS_OK
               : CML_IO_FAIL(cml_io_at_line(where, section->line), CUMULUS_ERROR_FILE,
                             "[%.80s] has no image: add heights = PATH", section->title);
}

static cumulus_result check_billboards(cml_io_location where, const cml_io_section *section) {
    const cml_io_billboards *values = &section->values.billboards;
    if (values->atlas_file) {
        return cml_io_forbid_keys(where, section,
                                  CML_IO_KEYS("clouds", "pictures", "picture_seed", "resolution"),
                                  "is for baked pictures, but this set has an atlas");
    }
    CML_IO_TRY(cml_io_forbid_keys(where, section, CML_IO_KEYS("side_light", "columns", "rows"),
                                  "is for an atlas: add atlas = PATH"));
    return values->clouds
               ? cml_io_forbid_keys(where, section, CML_IO_KEYS("pictures", "picture_seed"),
                                    "is for generated pictures, but this set names its clouds")
               : CUMULUS_OK;
}

cumulus_result cml_io_check_section(cml_io_location where, const cml_io_section *section) {
    switch (section->kind) {
    case CML_IO_CAMERA:
        return check_camera(where, section);
    case CML_IO_RENDER:
        return check_render(where, section);
    case CML_IO_SUN:
        return check_sky_direction(where, section, "to_sun", &section->values.sun.direction);
    case CML_IO_MOON:
        CML_IO_TRY(check_sky_direction(where, section, "to_moon", &section->values.moon.direction));
        return check_direction(where, section, "north", section->values.moon.north);
    case CML_IO_LIGHT:
        return check_light(where, section);
    case CML_IO_CLOUD:
        CML_IO_TRY(check_source(where, section));
        return check_placement(where, section, section->values.cloud.placement.scale,
                               section->values.cloud.volume.transform, "visible = false");
    case CML_IO_DISTURBER:
        return check_disturber(where, section);
    case CML_IO_WEATHER:
        CML_IO_TRY(cml_io_check_metar(where, section));
        return check_map(where, section, &section->values.weather.map);
    case CML_IO_LAYER:
    case CML_IO_FORMER_LAYER:
        return check_layer(where, section);
    case CML_IO_STRIKE:
        return check_strike(where, section);
    case CML_IO_TERRAIN:
        return check_terrain(where, section);
    case CML_IO_BILLBOARDS:
        return check_billboards(where, section);
    default:
        return CUMULUS_OK;
    }
}

cumulus_result cml_io_check_document(cml_io_location where, const cml_io_document *document) {
    for (size_t i = 0; i < document->count; i++) {
        CML_IO_TRY(cml_io_check_section(where, &document->sections[i]));
    }
    return CUMULUS_OK;
}

/* The [globe] section, and the keys that put [camera] on it. */
#include "io/scene/objects.h"
#include "io/structs.h"

#include <math.h>

static const cml_growable CONTEXT = CML_IO_STRUCT(cumulus_context_desc, label);
static const char *const *const PLACE_KEYS =
    CML_IO_KEYS("latitude", "longitude", "altitude", "heading", "pitch");

/* Radians: 6 mm on the Earth. A host may convert from degrees with other rounding. */
static const double SAME_ANCHOR = 1e-9;
static const double TARGET_DISTANCE_M = 1000.0;
/* A camera that looks straight down is tilted by this many radians, to keep its heading. */
static const double LEAST_TILT = 1e-5;

cumulus_context_desc cml_io_world_of(const cumulus_context *context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    cumulus_context_get(context, &desc);
    return desc;
}

static void take_globe(const cml_io_section *section, cumulus_context_desc *desc) {
    desc->world = section->values.globe.world;
    desc->ellipsoid = section->values.globe.ellipsoid;
    desc->latitude = cml_io_radians(section->values.globe.latitude);
    desc->longitude = cml_io_radians(section->values.globe.longitude);
}

cumulus_result cumulus_scene_read_world(const char *path, cumulus_context_desc *desc,
                                        cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, path);
    cumulus_context_desc known = {0};
    CML_IO_TRY(CML_IO_READ_STRUCT(call, &CONTEXT, desc, &known));
    cml_io_document document = {0};
    const cumulus_result result =
        cml_io_document_read((cml_io_location){path, 0, error}, NULL, &document);
    const cml_io_section *section = cml_io_document_find(&document, CML_IO_GLOBE, NULL);
    if (section) {
        take_globe(section, &known);
    }
    cml_io_document_release(&document);
    return result == CUMULUS_OK ? CML_IO_WRITE_STRUCT(call, &CONTEXT, &known, desc) : result;
}

/* The first key of [globe] that the context does not follow, or NULL. */
static const char *find_mismatch(const cml_io_section *section, const cumulus_context *context) {
    const cumulus_context_desc has = cml_io_world_of(context);
    cumulus_context_desc wanted = has;
    take_globe(section, &wanted);
    if (has.world != wanted.world) {
        return "world";
    }
    if (has.ellipsoid != wanted.ellipsoid) {
        return "ellipsoid";
    }
    if (fabs(has.latitude - wanted.latitude) > SAME_ANCHOR) {
        return "latitude";
    }
    const double turn = remainder(has.longitude - wanted.longitude, cml_io_radians(360.0));
    return fabs(turn) > SAME_ANCHOR ? "longitude" : NULL;
}

static bool is_placed(const cml_io_section *camera) {
    bool has_key = false;
    for (const char *const *key = PLACE_KEYS; camera && *key; key++) {
        has_key = has_key || cml_io_key_line(camera, *key);
    }
    return has_key;
}

cumulus_result cml_io_check_globe(const cml_io_job *job) {
    const cml_io_section *globe = cml_io_document_find(job->document, CML_IO_GLOBE, NULL);
    const char *mismatch = globe ? find_mismatch(globe, job->context) : NULL;
    if (mismatch) {
        return CML_IO_FAIL(cml_io_at_key(job->where, globe, mismatch),
                           CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[globe] has another %s than the context: create that from the desc "
                           "that cumulus_scene_read_world fills",
                           mismatch);
    }
    const cml_io_section *camera = cml_io_document_find(job->document, CML_IO_CAMERA, NULL);
    if (!is_placed(camera)) {
        return CUMULUS_OK;
    }
    return globe ? cml_io_forbid_keys(
                       job->where, camera, CML_IO_KEYS("position", "target"),
                       "cannot be combined with latitude, longitude, altitude, heading or pitch")
                 : cml_io_forbid_keys(job->where, camera, PLACE_KEYS, "needs a [globe]");
}

void cml_io_place_camera(const cumulus_context *context, const cml_io_document *document,
                         cumulus_scene_view *view) {
    const cml_io_section *camera = cml_io_document_find(document, CML_IO_CAMERA, NULL);
    if (!is_placed(camera)) {
        return;
    }
    const cml_io_values *given = &camera->values;
    const cumulus_context_desc world = cml_io_world_of(context);
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    cumulus_place_from_geodetic(
        context,
        cml_io_key_line(camera, "latitude") ? cml_io_radians(given->camera.latitude)
                                            : world.latitude,
        cml_io_key_line(camera, "longitude") ? cml_io_radians(given->camera.longitude)
                                             : world.longitude,
        given->camera.altitude, &place);

    const cml_io_space space = cml_io_space_of(context);
    const double heading = cml_io_radians(given->camera.heading);
    const double pitch = cml_io_radians(given->camera.pitch);
    const double level = fmax(cos(pitch), LEAST_TILT);
    const double none[3] = {0};
    double gaze[3];
    for (int axis = 0; axis < 3; axis++) {
        gaze[axis] = level * (cos(heading) * place.north[axis] + sin(heading) * place.east[axis]) +
                     sin(pitch) * place.up[axis];
    }
    cml_io_position_to_file(&space, none, place.position);
    cml_io_vector_to_file(&space, none, gaze);
    for (int axis = 0; axis < 3; axis++) {
        view->position[axis] = place.position[axis];
        view->target[axis] = place.position[axis] + TARGET_DISTANCE_M * gaze[axis];
    }
}

/* The keys of its place stay until the host moves the camera, and then a position replaces them. */
static void read_back_camera(const cml_io_job *job, const cumulus_scene_view *view) {
    cml_io_section *camera = cml_io_document_find(job->document, CML_IO_CAMERA, NULL);
    if (!is_placed(camera)) {
        return;
    }
    /* A move of the origin rounds the place by less. */
    const double still_m = 1e-4;
    cumulus_scene_view placed = *view;
    cml_io_place_camera(job->context, job->document, &placed);
    double moved_m = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        moved_m += fabs(placed.position[axis] - view->position[axis]) +
                   fabs(placed.target[axis] - view->target[axis]);
    }
    cml_io_section_drop(camera, moved_m < still_m ? CML_IO_KEYS("position", "target") : PLACE_KEYS);
}

void cml_io_read_back_globe(const cml_io_job *job, const cumulus_scene_view *view) {
    read_back_camera(job, view);
    const cumulus_context_desc desc = cml_io_world_of(job->context);
    if (desc.world != CUMULUS_WORLD_FLAT &&
        !cml_io_document_find(job->document, CML_IO_GLOBE, NULL)) {
        const cml_io_values live = {.globe = {desc.world, desc.ellipsoid,
                                              cml_io_find_degrees(desc.latitude, false, 0.0),
                                              cml_io_find_degrees(desc.longitude, false, 0.0)}};
        cml_io_section_update(cml_io_document_ensure(job->document, CML_IO_GLOBE), &live);
    }
}

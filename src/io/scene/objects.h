/* The objects that a scene's sections create in a context, and the way back to the sections.
 *
 * cml_io_create_KIND leaves the object's handle in the section, and the caller destroys it even
 * after a failure. cml_io_read_back_KIND updates the section from the object's current settings. */
#ifndef CML_IO_SCENE_OBJECTS_H
#define CML_IO_SCENE_OBJECTS_H

#include "io/scene/document.h"
#include "io/scene/host_space.h"
#include "io/scene/placement.h"

/* What one load, save or edit works on. */
typedef struct cml_io_job {
    cml_io_location where;
    cumulus_context *context;
    cml_io_space space;
    cml_io_document *document;
} cml_io_job;

typedef cumulus_result cml_io_create(const cml_io_job *job, cml_io_section *section);
typedef void cml_io_read_back(const cml_io_job *job, cml_io_section *section);

/* objects.c: a section of any kind, or all of them. */
cml_io_create cml_io_create_object;
cumulus_result cml_io_create_objects(const cml_io_job *job);
void cml_io_read_back_objects(const cml_io_job *job);
/* A section with no handle is allowed. */
void cml_io_destroy_object(cml_io_section *section);
/* Returns a result of libcumulus, and reports its message against the section if it failed. */
cumulus_result cml_io_forward_error(const cml_io_job *job, const cml_io_section *section,
                                    cumulus_result result);

/* cloud.c and edits.c */
cml_io_create cml_io_create_cloud, cml_io_create_disturber, cml_io_create_ripple;
cml_io_read_back cml_io_read_back_cloud, cml_io_read_back_disturber, cml_io_read_back_ripple;

/* light.c: [sun] is a light only while there is no atmosphere. It is read back as a [light] if the
 * host has changed its type. */
cml_io_create cml_io_create_light, cml_io_create_sun;
cml_io_read_back cml_io_read_back_light, cml_io_read_back_sun;

/* sky.c: [atmosphere] has the handle, unless it is not enabled. [sun], [moon], [night] and
 * [observer] add to it. Reading back may move sections. */
cml_io_create cml_io_create_atmosphere;
cml_io_read_back cml_io_read_back_atmosphere;
cumulus_result cml_io_check_sky(cml_io_location where, const cml_io_document *document);
/* Leaves only a [sun], where the atmosphere's now is, and returns that. */
cml_io_section *cml_io_erase_sky(const cml_io_job *job, const cumulus_atmosphere *atmosphere);

/* weather.c: [weather] has the handle, and [layer], [former_layer], [storm] and [strike] add to
 * it. Reading back may move sections. */
cml_io_create cml_io_create_weather;
cml_io_read_back cml_io_read_back_weather;
/* Gives those sections a [weather] if they have none. It is never written. */
void cml_io_add_implicit_weather(cml_io_document *document);
void cml_io_erase_weather_parts(cml_io_document *document);
/* Drops a report whose layers or storm the host has changed. It comes before the atmosphere is read
 * back, which must then state its own visibility. */
void cml_io_drop_outdated_metar(const cml_io_job *job);

/* metar.c: what the report in [weather] stands for. Its visibility yields to that of [atmosphere].
 */
void cml_io_note_reported_sky(cml_io_weather *values);
void cml_io_imply_visibility(const cml_io_document *document, cumulus_atmosphere_desc *air);
/* For a report that is added after the atmosphere. A failure is libcumulus's. */
cumulus_result cml_io_set_reported_visibility(const cml_io_document *document);

/* billboards.c: [billboards] has the handle, and each [billboard] adds to it. */
cml_io_create cml_io_create_billboards;
cml_io_read_back cml_io_read_back_billboards;
cumulus_result cml_io_check_billboard_sets(cml_io_location where, const cml_io_document *document);
/* Refuses a cloud that a set is baked from. */
cumulus_result cml_io_check_not_baked(const cml_io_job *job, const cml_io_section *cloud);
/* Erases the [billboard] sections of the set with this handle. */
void cml_io_erase_placed_billboards(cml_io_document *document, const void *set);

/* terrain.c: the terrain is the context's, and has no handle. */
cumulus_result cml_io_set_terrain(const cml_io_job *job, const cml_io_section *section);

/* globe.c: [globe], and the keys that put [camera] on it. Views are in the file's space. */
cumulus_context_desc cml_io_world_of(const cumulus_context *context);
cumulus_result cml_io_check_globe(const cml_io_job *job);
void cml_io_place_camera(const cumulus_context *context, const cml_io_document *document,
                         cumulus_scene_view *view);
/* After cml_io_read_back_view. */
void cml_io_read_back_globe(const cml_io_job *job, const cumulus_scene_view *view);

/* view.c: [scene] and [camera]. Both views are in the file's space. */
cumulus_scene_view cml_io_view_of(const cml_io_document *document);
void cml_io_read_back_view(const cml_io_job *job, const cumulus_scene_view *view);

/* assets.c: a file that a key names. Between the two calls, read `path` with `cause` as the error.
 * The second returns that result, and reports a failure on the key's line. */
typedef struct cml_io_asset {
    cml_io_location key;
    char *path;
    cumulus_io_error cause;
} cml_io_asset;
cumulus_result cml_io_begin_asset(cml_io_location where, const cml_io_section *section,
                                  const char *key, cml_io_asset *named);
cumulus_result cml_io_end_asset(cml_io_asset *named, cumulus_result result);
cumulus_result cml_io_try_asset(cml_io_location where, const cml_io_section *section,
                                const cml_io_key *key);
/* Fills a mesh, in the host's axes, that lasts until the caller destroys `file`. */
cumulus_result cml_io_section_mesh(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_mesh_file **file, cumulus_mesh *mesh);

#endif

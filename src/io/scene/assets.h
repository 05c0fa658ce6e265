/* The files that a section's keys name. A failure is reported on the key's line. */
#ifndef CML_IO_SCENE_ASSETS_H
#define CML_IO_SCENE_ASSETS_H

#include "io/image/image_reader.h"
#include "io/scene/job.h"

/* Finds a mistyped path before time is spent on the things ahead of it. */
cumulus_result cml_io_check_files_open(cml_io_location where, const cml_io_document *document);

/* Each fills a grid, a mesh or a map, in the host's axes, that lasts until the caller destroys
 * `file`. */
cumulus_result cml_io_section_grid(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_grid_file **file, cumulus_grid *grid);
cumulus_result cml_io_section_mesh(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_mesh_file **file, cumulus_mesh *mesh);
cumulus_result cml_io_section_map(const cml_io_job *job, const cml_io_section *section,
                                  cumulus_map_file **file, cumulus_weather_map *map);

/* An image with alpha. The caller frees its texels whatever the result. */
cumulus_result cml_io_section_atlas(cml_io_location where, const cml_io_section *section,
                                    const char *key, cml_io_image *image);

#endif

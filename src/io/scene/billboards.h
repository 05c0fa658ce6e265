/* The sets that a scene's [billboards] and [billboard] sections describe together. */
#ifndef CML_IO_SCENE_BILLBOARDS_H
#define CML_IO_SCENE_BILLBOARDS_H

#include "io/scene/job.h"

/* The sets have been checked, and the clouds made. */
cumulus_result cml_io_create_billboards(const cml_io_job *job, cml_io_section *section);
void cml_io_read_back_billboards(const cml_io_job *job, cml_io_section *section);

/* Refuses sets, billboards and clouds that do not fit together. */
cumulus_result cml_io_check_billboard_sets(cml_io_location where, const cml_io_document *document);

/* Refuses a cloud that a set is baked from. */
cumulus_result cml_io_check_not_baked(cml_io_location where, const cml_io_document *document,
                                      const cml_io_section *cloud);

/* The [billboard] sections of the set with this handle. */
void cml_io_erase_placed_billboards(cml_io_document *document, const void *set);

#endif

/* [storm] and [strike], which add to the weather. */
#ifndef CML_IO_SCENE_STORMS_H
#define CML_IO_SCENE_STORMS_H

#include "io/scene/objects.h"

/* The storm of the report in [weather], and then the sections'. */
cumulus_result cml_io_set_storms(const cml_io_job *job, cml_io_section *weather);
cumulus_result cml_io_add_strikes(const cml_io_job *job, cumulus_weather *weather);

/* Whether the weather still has the report's storm. True if there is none. */
bool cml_io_has_reported_storm(const cml_io_job *job, const cml_io_section *weather);

/* Makes the [storm] sections those of the weather's storms from `first` on. It may move sections.
 */
void cml_io_read_back_storms(const cml_io_job *job, const cumulus_weather *weather, size_t first);

#endif

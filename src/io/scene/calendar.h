/* Dates and times of day, as ISO 8601 writes them. `key` names the text in a message. */
#ifndef CML_IO_SCENE_CALENDAR_H
#define CML_IO_SCENE_CALENDAR_H

#include "io/error.h"

/* 2024-06-21 gives the year, the month and the day, in the Gregorian calendar. */
cumulus_result cml_io_read_date(cml_io_location where, const char *key, const char *text,
                                uint32_t date[3]);

/* 18:30 or 18:30:15 gives the hour, the minute and the second. */
cumulus_result cml_io_read_time(cml_io_location where, const char *key, const char *text,
                                uint32_t time[3]);

#endif

/* The groups of a report's body, as in WMO code form FM 15 and the US handbook FMH-1. Each reader
 * takes one group in capitals. If it is of the reader's kind, the reader fills its result and
 * returns true; otherwise it changes nothing. Slashes in place of digits mean "not observed". */
#ifndef CML_IO_METAR_GROUPS_H
#define CML_IO_METAR_GROUPS_H

#include <cumulus/io.h>

#include <stdbool.h>

/* 051658Z */
bool cml_io_read_time_group(const char *group, cumulus_metar *metar);
/* 27015G25KT, VRB02MPS */
bool cml_io_read_wind_group(const char *group, cumulus_metar *metar);
/* 0800, 9999NDV, 10KM, M1/4SM. `whole_miles` is the 1 of "1 1/2SM", or 0. */
bool cml_io_read_visibility_group(const char *group, int whole_miles, cumulus_metar *metar);
/* M05/M07, 26/ */
bool cml_io_read_temperature_group(const char *group, cumulus_metar *metar);
/* -SHRA, VCTS */
bool cml_io_read_weather_group(const char *group, cumulus_metar_weather *weather);
/* BKN020CB, VV002, //////TCU */
bool cml_io_read_cloud_group(const char *group, cumulus_metar_cloud *cloud);

/* Whether a group starts as a cloud group does, whatever follows. */
bool cml_io_starts_as_cloud_group(const char *group);

#endif

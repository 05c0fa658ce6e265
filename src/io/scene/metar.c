/* The keys metar and elevation of [weather]. A report stands for layers, as a preset does, for a
 * storm, for the freezing level, and for the visibility of an [atmosphere] that gives none. */
#include "io/metar/report.h"
#include "io/metar/sky.h"
#include "io/metar/visibility.h"
#include "io/scene/objects.h"

cumulus_result cml_io_check_metar(cml_io_location where, const cml_io_section *weather) {
    const char *text = weather->values.weather.metar;
    if (!text) {
        return cml_io_forbid_keys(where, weather, CML_IO_KEYS("elevation"),
                                  "is for a report: add metar = TEXT");
    }
    CML_IO_TRY(cml_io_forbid_keys(where, weather, CML_IO_KEYS("preset"),
                                  "cannot be combined with metar; remove one of them"));
    cumulus_metar metar;
    return cml_io_parse_metar(cml_io_at_key(where, weather, "metar"), text, &metar);
}

/* With no text, or with one that is yet to be refused, the report says nothing. */
static cml_io_reported_sky sky_of(const cml_io_weather *values) {
    cumulus_metar metar = {0};
    if (!values->metar ||
        cml_io_parse_metar((cml_io_location){"", 0, NULL}, values->metar, &metar) != CUMULUS_OK) {
        return (cml_io_reported_sky){0};
    }
    return cml_io_sky_of_metar(&metar, values->elevation);
}

double cml_io_implied_freezing_level(const cml_io_weather *values) {
    const cml_io_reported_sky sky = sky_of(values);
    return cml_io_sets_storms(&sky)
               ? sky.freezing_level
               : cml_io_schema_defaults(CML_IO_WEATHER).weather.desc.freezing_level;
}

void cml_io_note_reported_sky(cml_io_weather *values) {
    const cml_io_reported_sky sky = sky_of(values);
    values->preset_layer_count = cml_io_list_layers(&sky, values->preset_layers);
    values->has_storm = sky.has_storm;
    values->storm.given = sky.storm;
}

/* The metres through the air at the field, or 0 if the document does not leave them to a report. */
static double reported_visibility(const cml_io_document *document) {
    const cml_io_section *air = cml_io_document_find(document, CML_IO_ATMOSPHERE, NULL);
    const cml_io_values values = cml_io_document_values(document, CML_IO_WEATHER);
    return air && !cml_io_key_line(air, "visibility") ? sky_of(&values.weather).air_visibility
                                                      : 0.0;
}

static double elevation_of(const cml_io_document *document) {
    return cml_io_document_values(document, CML_IO_WEATHER).weather.elevation;
}

void cml_io_imply_visibility(const cml_io_document *document, cumulus_atmosphere_desc *air) {
    const double metres = reported_visibility(document);
    if (metres > 0.0) {
        air->visibility = cml_io_sea_level_visibility(air, metres, elevation_of(document));
    }
}

cumulus_result cml_io_set_reported_visibility(const cml_io_document *document) {
    const cml_io_section *air = cml_io_document_find(document, CML_IO_ATMOSPHERE, NULL);
    return cml_io_set_visibility(air ? air->handle : NULL, reported_visibility(document),
                                 elevation_of(document));
}

#include "scene_sky.h"

#include "placement.h"
#include "scene_refusal.h"

#include <string.h>

/* Each is NULL if the document lacks it. */
typedef struct sky_sections {
    const cml_io_section *air, *sun, *moon, *night, *observer;
} sky_sections;

static const cml_io_section *find(const cml_io_document *document, cml_io_kind kind) {
    for (size_t i = 0; i < document->count; i++) {
        if (document->sections[i].kind == kind) {
            return &document->sections[i];
        }
    }
    return NULL;
}

static int line_of(const cml_io_section *section, const char *key) {
    return section ? cml_io_key_line(section, key) : 0;
}

static cumulus_result refuse_without_air(cml_io_place place, const sky_sections *sky) {
    const cml_io_section *const needy[] = {sky->moon, sky->night, sky->observer};
    for (size_t i = 0; !sky->air && i < 3; i++) {
        if (needy[i]) {
            return CML_IO_FAIL(cml_io_at_line(place, needy[i]->line), CUMULUS_ERROR_FILE,
                               "[%.80s] needs an [atmosphere]", needy[i]->title);
        }
    }
    return CUMULUS_OK;
}

static cumulus_result refuse_two_placements(cml_io_place place, const sky_sections *sky) {
    const struct {
        const cml_io_section *section;
        const char *key;
    } placed[] = {
        {sky->sun, "elevation"}, {sky->sun, "azimuth"}, {sky->moon, "elevation"},
        {sky->moon, "azimuth"},  {sky->moon, "north"},  {sky->night, "world_from_stars"},
    };
    for (size_t i = 0; sky->observer && i < sizeof placed / sizeof *placed; i++) {
        const int line = line_of(placed[i].section, placed[i].key);
        if (line) {
            return CML_IO_FAIL(cml_io_at_line(place, line), CUMULUS_ERROR_FILE,
                               "%s cannot be combined with [observer], which decides it",
                               placed[i].key);
        }
    }
    return CUMULUS_OK;
}

static float radius_of(double diameter_degrees) {
    return (float)cml_io_radians(0.5 * diameter_degrees);
}

static cumulus_heavens heavens_of(const sky_sections *sky) {
    cumulus_heavens heavens =
        (sky->night ? sky->night->values : cml_io_schema_defaults(CML_IO_NIGHT)).night;
    const cml_io_values sun = sky->sun ? sky->sun->values : cml_io_schema_defaults(CML_IO_SUN);
    cml_io_direction_from_angles(sun.sun.elevation, sun.sun.azimuth, heavens.to_sun);
    heavens.sun_angular_radius = radius_of(sun.sun.diameter);
    if (line_of(sky->sun, "irradiance")) {
        memcpy(heavens.sun_irradiance, sun.sun.irradiance, sizeof heavens.sun_irradiance);
    }
    const cml_io_values moon = sky->moon ? sky->moon->values : cml_io_schema_defaults(CML_IO_MOON);
    cml_io_direction_from_angles(moon.moon.elevation, moon.moon.azimuth, heavens.to_moon);
    heavens.moon_angular_radius = radius_of(moon.moon.diameter);
    heavens.moon_gain = sky->moon || sky->observer ? moon.moon.gain : 0.0F;
    memcpy(heavens.moon_north, moon.moon.north, sizeof heavens.moon_north);
    memcpy(heavens.moonlight_tint, moon.moon.tint, sizeof heavens.moonlight_tint);
    return heavens;
}

static cumulus_observer observer_of(const cml_io_values *values) {
    const uint32_t *time = values->observer.time;
    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.year = (int32_t)values->observer.date[0];
    observer.month = (int32_t)values->observer.date[1];
    observer.day = (int32_t)values->observer.date[2];
    observer.hour = 0;
    observer.second = ((time[0] - values->observer.utc_offset) * 60.0 + time[1]) * 60.0 + time[2];
    observer.latitude = cml_io_radians(values->observer.latitude);
    observer.longitude = cml_io_radians(values->observer.longitude);
    return observer;
}

static cumulus_result create(cml_io_place place, const sky_sections *sky, cumulus_context *context,
                             cumulus_atmosphere **atmosphere) {
    cumulus_atmosphere_desc desc = sky->air->values.atmosphere.air;
    if (line_of(sky->sun, "irradiance") && !line_of(sky->air, "colour")) {
        desc.colour = CUMULUS_COLOUR_WAVELENGTHS;
    }
    const cumulus_heavens heavens = heavens_of(sky);
    const cml_io_section *blamed = sky->air;
    cumulus_result result = cumulus_atmosphere_create(context, &desc, atmosphere);
    if (result == CUMULUS_OK) {
        /* Its rotation is all that the keys' own checks leave open. */
        blamed = sky->night ? sky->night : blamed;
        result = cumulus_atmosphere_set_heavens(*atmosphere, &heavens);
    }
    if (result == CUMULUS_OK && sky->observer) {
        const cumulus_observer observer = observer_of(&sky->observer->values);
        blamed = sky->observer;
        result = cumulus_atmosphere_set_observer(*atmosphere, &observer);
    }
    return cml_io_relay(place, context, blamed, result);
}

cumulus_result cml_io_add_sky(cml_io_place place, const cml_io_document *document,
                              cumulus_context *context, cumulus_atmosphere **atmosphere) {
    const sky_sections sky = {
        find(document, CML_IO_ATMOSPHERE), find(document, CML_IO_SUN),
        find(document, CML_IO_MOON),       find(document, CML_IO_NIGHT),
        find(document, CML_IO_OBSERVER),
    };
    if (!sky.air || !sky.air->values.atmosphere.enabled) {
        return refuse_without_air(place, &sky);
    }
    const cumulus_result result = refuse_two_placements(place, &sky);
    return result == CUMULUS_OK ? create(place, &sky, context, atmosphere) : result;
}

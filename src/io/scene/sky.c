/* The sections that together describe an atmosphere. */
#include "io/scene/objects.h"

#include <string.h>

/* Each is NULL if the document lacks it. */
typedef struct sky_sections {
    const cml_io_section *air, *sun, *moon, *night, *observer;
} sky_sections;

static sky_sections sky_of(const cml_io_document *document) {
    return (sky_sections){
        cml_io_document_find(document, CML_IO_ATMOSPHERE, NULL),
        cml_io_document_find(document, CML_IO_SUN, NULL),
        cml_io_document_find(document, CML_IO_MOON, NULL),
        cml_io_document_find(document, CML_IO_NIGHT, NULL),
        cml_io_document_find(document, CML_IO_OBSERVER, NULL),
    };
}

static int line_of(const cml_io_section *section, const char *key) {
    return section ? cml_io_key_line(section, key) : 0;
}

static cumulus_result check_dependents_absent(cml_io_location where, const sky_sections *sky) {
    const cml_io_section *const dependents[] = {sky->moon, sky->night, sky->observer};
    for (size_t i = 0; !sky->air && i < 3; i++) {
        if (dependents[i]) {
            return CML_IO_FAIL(cml_io_at_line(where, dependents[i]->line), CUMULUS_ERROR_FILE,
                               "[%.80s] needs an [atmosphere]", dependents[i]->title);
        }
    }
    return CUMULUS_OK;
}

static cumulus_result check_observer_conflicts(cml_io_location where, const sky_sections *sky) {
    const struct {
        const cml_io_section *section;
        const char *key;
    } placed[] = {
        {sky->sun, "elevation"},  {sky->sun, "azimuth"},
        {sky->moon, "elevation"}, {sky->moon, "azimuth"},
        {sky->moon, "north"},     {sky->sun, "to_sun"},
        {sky->moon, "to_moon"},   {sky->night, "world_from_stars"},
    };
    for (size_t i = 0; sky->observer && i < sizeof placed / sizeof *placed; i++) {
        const int line = line_of(placed[i].section, placed[i].key);
        if (line) {
            return CML_IO_FAIL(cml_io_at_line(where, line), CUMULUS_ERROR_FILE,
                               "%s cannot be combined with [observer], which decides it",
                               placed[i].key);
        }
    }
    return CUMULUS_OK;
}

static float radius_of(double diameter_degrees) {
    return (float)cml_io_radians(0.5 * diameter_degrees);
}

cumulus_result cml_io_check_sky(cml_io_location where, const cml_io_document *document) {
    const sky_sections sky = sky_of(document);
    return sky.air && sky.air->values.atmosphere.enabled ? check_observer_conflicts(where, &sky)
                                                         : check_dependents_absent(where, &sky);
}

static void heavens_to_host(const cml_io_space *space, cumulus_heavens *heavens) {
    cml_io_direction_to_host(space, heavens->to_sun);
    cml_io_direction_to_host(space, heavens->to_moon);
    cml_io_direction_to_host(space, heavens->moon_north);
    for (size_t i = 0; i < 9; i += 3) {
        cml_io_direction_to_host(space, &heavens->world_from_stars[i]);
    }
}

static void heavens_to_file(const cml_io_space *space, const cumulus_heavens *current,
                            cumulus_heavens *heavens) {
    cml_io_direction_to_file(space, current->to_sun, heavens->to_sun);
    cml_io_direction_to_file(space, current->to_moon, heavens->to_moon);
    cml_io_direction_to_file(space, current->moon_north, heavens->moon_north);
    for (size_t i = 0; i < 9; i += 3) {
        cml_io_direction_to_file(space, &current->world_from_stars[i],
                                 &heavens->world_from_stars[i]);
    }
}

/* The heavens that the keys describe, in the file's axes and ignoring any [observer]. */
static cumulus_heavens heavens_of(const cml_io_document *document) {
    const sky_sections sky = sky_of(document);
    cumulus_heavens heavens = cml_io_document_values(document, CML_IO_NIGHT).night;
    const cml_io_values sun = cml_io_document_values(document, CML_IO_SUN);
    memcpy(heavens.to_sun, sun.sun.direction.vector, sizeof heavens.to_sun);
    heavens.sun_angular_radius = radius_of(sun.sun.diameter);
    if (line_of(sky.sun, "irradiance")) {
        memcpy(heavens.sun_irradiance, sun.sun.irradiance, sizeof heavens.sun_irradiance);
    }
    const cml_io_values moon = cml_io_document_values(document, CML_IO_MOON);
    memcpy(heavens.to_moon, moon.moon.direction.vector, sizeof heavens.to_moon);
    heavens.moon_angular_radius = radius_of(moon.moon.diameter);
    heavens.moon_gain = sky.moon || sky.observer ? moon.moon.gain : 0.0F;
    memcpy(heavens.moon_north, moon.moon.north, sizeof heavens.moon_north);
    memcpy(heavens.moonlight_tint, moon.moon.tint, sizeof heavens.moonlight_tint);
    return heavens;
}

static cumulus_atmosphere_desc air_of(const cml_io_document *document) {
    const sky_sections sky = sky_of(document);
    cumulus_atmosphere_desc desc =
        cml_io_document_values(document, CML_IO_ATMOSPHERE).atmosphere.air;
    if (line_of(sky.sun, "irradiance") && !line_of(sky.air, "colour_space")) {
        desc.colour_space = CUMULUS_COLOUR_SPACE_WAVELENGTHS;
    }
    cml_io_imply_visibility(document, &desc);
    return desc;
}

/* On a globe, one that gives no place is at the anchor. */
static cumulus_observer observer_of(const cml_io_job *job, const cml_io_section *section) {
    const cml_io_values *values = &section->values;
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
    const cumulus_context_desc world = cml_io_world_of(job->context);
    if (world.world != CUMULUS_WORLD_FLAT && !line_of(section, "latitude") &&
        !line_of(section, "longitude")) {
        observer.latitude = world.latitude;
        observer.longitude = world.longitude;
    }
    return observer;
}

cumulus_result cml_io_create_atmosphere(const cml_io_job *job, cml_io_section *section) {
    if (!section->values.atmosphere.enabled) {
        return CUMULUS_OK;
    }
    const sky_sections sky = sky_of(job->document);
    const cumulus_atmosphere_desc desc = air_of(job->document);
    cumulus_heavens heavens = heavens_of(job->document);
    heavens_to_host(&job->space, &heavens);

    cumulus_atmosphere *atmosphere = NULL;
    const cml_io_section *blamed = section;
    cumulus_result result = cumulus_atmosphere_create(job->context, &desc, &atmosphere);
    section->handle = atmosphere;
    if (result == CUMULUS_OK) {
        /* The likeliest cause of a failure is a world_from_stars that is not a rotation. */
        blamed = line_of(sky.night, "world_from_stars") ? sky.night : blamed;
        result = cumulus_atmosphere_set_heavens(atmosphere, &heavens);
    }
    if (result == CUMULUS_OK && sky.observer) {
        const cumulus_observer observer = observer_of(job, sky.observer);
        blamed = sky.observer;
        result = cumulus_atmosphere_set_observer(atmosphere, &observer);
    }
    return cml_io_forward_error(job, blamed, result);
}

static bool same_floats(const float *left, const float *right, size_t count) {
    size_t same = 0;
    while (same < count && left[same] == right[same]) {
        same++;
    }
    return same == count;
}

static bool matches_observer(const cml_io_job *job, const cml_io_section *section,
                             const cumulus_heavens *heavens) {
    const cumulus_observer observer = observer_of(job, section);
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    cumulus_almanac_compute(job->context, &observer, &almanac);
    return same_floats(almanac.to_sun, heavens->to_sun, 3) &&
           same_floats(almanac.to_moon, heavens->to_moon, 3) &&
           same_floats(almanac.moon_north, heavens->moon_north, 3) &&
           same_floats(almanac.world_from_stars, heavens->world_from_stars, 9);
}

/* The heavens that the keys must describe. [observer] is erased once the host has moved the sun,
 * the moon or the stars away from where it puts them. */
static cumulus_heavens live_heavens(const cml_io_job *job, const cumulus_atmosphere *atmosphere) {
    cumulus_heavens live;
    cumulus_heavens_init(&live, sizeof live);
    cumulus_atmosphere_get_heavens(atmosphere, &live);
    const cumulus_heavens unplaced = heavens_of(job->document);
    const cml_io_section *observer = cml_io_document_find(job->document, CML_IO_OBSERVER, NULL);
    if (!observer || !matches_observer(job, observer, &live)) {
        cml_io_document_erase_all(job->document, CML_IO_OBSERVER);
        heavens_to_file(&job->space, &unplaced, &live);
        return live;
    }
    memcpy(live.to_sun, unplaced.to_sun, sizeof live.to_sun);
    memcpy(live.to_moon, unplaced.to_moon, sizeof live.to_moon);
    memcpy(live.moon_north, unplaced.moon_north, sizeof live.moon_north);
    memcpy(live.world_from_stars, unplaced.world_from_stars, sizeof live.world_from_stars);
    return live;
}

static double diameter_for(float radius, double current) {
    return cml_io_find_degrees(2.0 * radius, true, current);
}

static void read_back_sun(cml_io_document *document, const cumulus_heavens *heavens) {
    const cumulus_heavens implied = heavens_of(document);
    cml_io_section *section = cml_io_document_ensure(document, CML_IO_SUN);
    /* Under an atmosphere, the default irradiance is not the schema's. */
    memcpy(section->values.sun.irradiance, implied.sun_irradiance, sizeof implied.sun_irradiance);
    cml_io_values live = section->values;
    memcpy(live.sun.direction.vector, heavens->to_sun, sizeof heavens->to_sun);
    memcpy(live.sun.irradiance, heavens->sun_irradiance, sizeof live.sun.irradiance);
    live.sun.diameter = diameter_for(heavens->sun_angular_radius, live.sun.diameter);
    cml_io_choose_direction_keys(section, "to_sun", &live.sun.direction);
    cml_io_section_update(section, &live);
    if (!cml_io_key_line(section, "irradiance")) {
        cml_io_section_drop(section, CML_IO_KEYS("irradiance"));
    }
    cml_io_document_prune(document, section);
}

static void read_back_moon(cml_io_document *document, const cumulus_heavens *heavens) {
    /* An empty [moon] turns the moon on, so the section is added only if something differs. */
    const cumulus_heavens implied = heavens_of(document);
    if (implied.moon_gain == heavens->moon_gain &&
        implied.moon_angular_radius == heavens->moon_angular_radius &&
        same_floats(implied.to_moon, heavens->to_moon, 3) &&
        same_floats(implied.moon_north, heavens->moon_north, 3) &&
        same_floats(implied.moonlight_tint, heavens->moonlight_tint, 3)) {
        return;
    }
    cml_io_section *section = cml_io_document_ensure(document, CML_IO_MOON);
    cml_io_values live = section->values;
    memcpy(live.moon.direction.vector, heavens->to_moon, sizeof heavens->to_moon);
    memcpy(live.moon.north, heavens->moon_north, sizeof live.moon.north);
    memcpy(live.moon.tint, heavens->moonlight_tint, sizeof live.moon.tint);
    live.moon.gain = heavens->moon_gain;
    live.moon.diameter = diameter_for(heavens->moon_angular_radius, live.moon.diameter);
    cml_io_choose_direction_keys(section, "to_moon", &live.moon.direction);
    cml_io_section_update(section, &live);
}

void cml_io_read_back_atmosphere(const cml_io_job *job, cml_io_section *section) {
    cml_io_document *document = job->document;
    const cumulus_atmosphere *atmosphere = section->handle;
    const cml_io_values night = {.night = live_heavens(job, atmosphere)};
    read_back_sun(document, &night.night);
    read_back_moon(document, &night.night);
    cml_io_document_update(document, CML_IO_NIGHT, &night);

    section = cml_io_document_ensure(document, CML_IO_ATMOSPHERE);
    /* Twice, since the visibility that a report implies follows from the other keys. */
    for (int turn = 0; turn < 2; turn++) {
        section->values.atmosphere.air = air_of(document);
        cml_io_values live = section->values;
        cumulus_atmosphere_get(atmosphere, &live.atmosphere.air);
        cml_io_section_update(section, &live);
    }
}

cml_io_section *cml_io_erase_sky(const cml_io_job *job, const cumulus_atmosphere *atmosphere) {
    cml_io_document_erase_all(job->document, CML_IO_OBSERVER);
    const cumulus_heavens heavens = live_heavens(job, atmosphere);
    read_back_sun(job->document, &heavens);
    cml_io_document_erase_all(job->document, CML_IO_ATMOSPHERE);
    cml_io_document_erase_all(job->document, CML_IO_MOON);
    cml_io_document_erase_all(job->document, CML_IO_NIGHT);
    return cml_io_document_ensure(job->document, CML_IO_SUN);
}

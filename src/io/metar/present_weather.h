/* What a report's present weather implies for the cloud and the air. */
#ifndef CML_IO_METAR_PRESENT_WEATHER_H
#define CML_IO_METAR_PRESENT_WEATHER_H

#include <cumulus/io.h>

#include <stdbool.h>

/* The precipitation that takes deep cloud, and the kinds that fall from stratus. */
enum {
    CML_IO_FROM_DEEP_CLOUD = CUMULUS_METAR_PHENOMENON_RAIN | CUMULUS_METAR_PHENOMENON_SNOW |
                             CUMULUS_METAR_PHENOMENON_ICE_PELLETS | CUMULUS_METAR_PHENOMENON_HAIL |
                             CUMULUS_METAR_PHENOMENON_SMALL_HAIL |
                             CUMULUS_METAR_PHENOMENON_UNKNOWN_PRECIPITATION,
    CML_IO_FROM_STRATUS = CUMULUS_METAR_PHENOMENON_DRIZZLE | CUMULUS_METAR_PHENOMENON_SNOW_GRAINS,
};

typedef enum cml_io_intensity {
    CML_IO_ABSENT,
    CML_IO_LIGHT_INTENSITY,
    CML_IO_MODERATE_INTENSITY,
    CML_IO_HEAVY_INTENSITY
} cml_io_intensity;

/* The greatest intensity of any of these phenomena over the whole field, leaving out groups with
 * any of the qualifiers `unless`. */
static inline cml_io_intensity cml_io_intensity_of(const cumulus_metar *metar, uint32_t phenomena,
                                                   uint32_t unless) {
    unless |= CUMULUS_METAR_QUALIFIER_VICINITY | CUMULUS_METAR_QUALIFIER_SHALLOW |
              CUMULUS_METAR_QUALIFIER_PATCHES | CUMULUS_METAR_QUALIFIER_PARTIAL |
              CUMULUS_METAR_QUALIFIER_DRIFTING;
    cml_io_intensity greatest = CML_IO_ABSENT;
    for (uint32_t i = 0; i < metar->weather_count; i++) {
        const uint32_t qualifiers = metar->weather[i].qualifiers;
        const cml_io_intensity intensity =
            qualifiers & CUMULUS_METAR_QUALIFIER_HEAVY   ? CML_IO_HEAVY_INTENSITY
            : qualifiers & CUMULUS_METAR_QUALIFIER_LIGHT ? CML_IO_LIGHT_INTENSITY
                                                         : CML_IO_MODERATE_INTENSITY;
        if ((metar->weather[i].phenomena & phenomena) && !(qualifiers & unless) &&
            intensity > greatest) {
            greatest = intensity;
        }
    }
    return greatest;
}

static inline bool cml_io_has_qualifier(const cumulus_metar *metar, uint32_t qualifier) {
    uint32_t all = 0;
    for (uint32_t i = 0; i < metar->weather_count; i++) {
        all |= metar->weather[i].qualifiers;
    }
    return (all & qualifier) != 0;
}

static inline bool cml_io_has_at_field(const cumulus_metar *metar, uint32_t qualifier) {
    uint32_t all = 0;
    for (uint32_t i = 0; i < metar->weather_count; i++) {
        const uint32_t qualifiers = metar->weather[i].qualifiers;
        all |= qualifiers & CUMULUS_METAR_QUALIFIER_VICINITY ? 0 : qualifiers;
    }
    return (all & qualifier) != 0;
}

/* How far the air is from saturation, in kelvins: as reported, or else that of a usual day. */
static inline double cml_io_dew_point_spread(const cumulus_metar *metar) {
    if (!metar->has_temperature || !metar->has_dew_point) {
        return 6.0;
    }
    return metar->temperature > metar->dew_point ? metar->temperature - metar->dew_point : 0.0;
}

#endif

#include "io/metar/groups.h"

#include "io/text.h"

static const double METRES_PER_FOOT = 0.3048;
static const double METRES_PER_MILE = 1609.344;
static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180.0;

/* Each take_ function moves `at` past what it finds, or leaves it alone and returns false. */
static bool take(const char **at, const char *word) {
    const size_t length = strlen(word);
    const bool is_there = strncmp(*at, word, length) == 0;
    *at += is_there ? length : 0;
    return is_there;
}

static bool take_digits(const char **at, size_t least, size_t most, int *value) {
    const size_t count = strspn(*at, CML_IO_DIGITS);
    if (count < least) {
        return false;
    }
    *value = 0;
    for (size_t i = 0; i < count && i < most; i++) {
        *value = 10 * *value + (*(*at)++ - '0');
    }
    return true;
}

static bool take_slashes(const char **at) {
    const size_t count = strspn(*at, "/");
    *at += count;
    return count > 0;
}

/* Gives the index of the word, in a list that ends in NULL. */
static bool take_one_of(const char **at, const char *const *words, unsigned *index) {
    for (unsigned i = 0; words[i]; i++) {
        if (take(at, words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

bool cml_io_read_time_group(const char *group, cumulus_metar *metar) {
    int digits = 0;
    if (!take_digits(&group, 6, 6, &digits)) {
        return false;
    }
    take(&group, "Z");
    const uint32_t day = (uint32_t)digits / 10000;
    const uint32_t hour = (uint32_t)digits / 100 % 100;
    const uint32_t minute = (uint32_t)digits % 100;
    if (*group || day < 1 || day > 31 || minute > 59 || 60 * hour + minute > 60 * 24) {
        return false;
    }
    metar->day = day;
    metar->hour = hour;
    metar->minute = minute;
    return true;
}

/* P marks a speed that is beyond the instrument's range. Slashes give -1. */
static bool take_speed(const char **at, int *speed) {
    const char *after = *at;
    take(&after, "P");
    *speed = -1;
    if (!take_digits(&after, 2, 3, speed) && !take_slashes(&after)) {
        return false;
    }
    *at = after;
    return true;
}

bool cml_io_read_wind_group(const char *group, cumulus_metar *metar) {
    static const char *const units[] = {"KTS", "KT", "MPS", "KMH", NULL};
    static const double metres_per_second[] = {1852.0 / 3600.0, 1852.0 / 3600.0, 1.0, 1.0 / 3.6};
    int degrees = -1;
    int speed = 0;
    int gust = 0;
    unsigned unit = 0;
    take(&group, "E"); /* estimated */
    if (!(take_digits(&group, 3, 3, &degrees) || take(&group, "VRB") || take(&group, "///")) ||
        !take_speed(&group, &speed) || (take(&group, "G") && !take_speed(&group, &gust)) ||
        !take_one_of(&group, units, &unit) || *group || degrees > 360) {
        return false;
    }
    metar->has_wind_speed = speed >= 0;
    metar->has_wind_direction = degrees >= 0 && speed != 0;
    metar->wind_direction = degrees > 0 ? (float)(degrees % 360 * RADIANS_PER_DEGREE) : 0.0F;
    metar->wind_speed = speed > 0 ? (float)(speed * metres_per_second[unit]) : 0.0F;
    metar->gust_speed = gust > 0 ? (float)(gust * metres_per_second[unit]) : 0.0F;
    return true;
}

static bool read_miles(const char *group, double *miles) {
    int numerator = 0;
    int denominator = 1;
    if (!take_digits(&group, 1, 3, &numerator) ||
        (take(&group, "/") && !take_digits(&group, 1, 2, &denominator)) || denominator == 0 ||
        strcmp(group, "SM") != 0) {
        return false;
    }
    /* 11/2SM is 1 1/2SM without its space. */
    const int whole = denominator > 1 && numerator > denominator ? numerator / 10 : 0;
    *miles = whole + (double)(numerator - 10 * whole) / denominator;
    return true;
}

static bool read_metres(const char *group, int *metres) {
    static const char *const endings[] = {"NDV", "NE", "NW", "SE", "SW", "N",
                                          "E",   "S",  "W",  "M",  NULL};
    const size_t digits = strspn(group, CML_IO_DIGITS);
    if (digits <= 2 && take_digits(&group, 1, 2, metres)) {
        *metres *= 1000;
        return strcmp(group, "KM") == 0 || strcmp(group, "KMNDV") == 0;
    }
    unsigned ending = 0;
    return take_digits(&group, 4, 4, metres) &&
           (!*group || (take_one_of(&group, endings, &ending) && !*group));
}

/* Automatic stations of the United States report nothing above 10 miles. */
static bool is_top_of_us_scale(const char *station, double miles) {
    return miles == 10.0 && (station[0] == 'K' || station[0] == 'P' || take(&station, "TJ"));
}

bool cml_io_read_visibility_group(const char *group, int whole_miles, cumulus_metar *metar) {
    uint32_t reading = take(&group, "P")   ? CUMULUS_METAR_READING_AT_LEAST
                       : take(&group, "M") ? CUMULUS_METAR_READING_AT_MOST
                                           : CUMULUS_METAR_READING_MEASURED;
    double miles = 0.0;
    int metres = 0;
    if (read_miles(group, &miles)) {
        miles += miles < 1.0 ? whole_miles : 0;
        reading =
            is_top_of_us_scale(metar->station, miles) ? CUMULUS_METAR_READING_AT_LEAST : reading;
        metar->visibility = (float)(miles * METRES_PER_MILE);
    } else if (!read_metres(group, &metres)) {
        return false;
    } else if (metres == 9999) {
        reading = CUMULUS_METAR_READING_AT_LEAST;
        metar->visibility = 10000.0F;
    } else if (metres == 0) {
        reading = CUMULUS_METAR_READING_AT_MOST;
        metar->visibility = 50.0F;
    } else {
        metar->visibility = (float)metres;
    }
    metar->visibility_reading = reading;
    return true;
}

static bool take_celsius(const char **at, int *celsius) {
    const char *after = *at;
    const bool is_negative = take(&after, "M") || take(&after, "-");
    if (!take_digits(&after, 2, 2, celsius)) {
        return false;
    }
    *celsius = is_negative ? -*celsius : *celsius;
    *at = after;
    return true;
}

bool cml_io_read_temperature_group(const char *group, cumulus_metar *metar) {
    int temperature = 0;
    int dew_point = 0;
    if (!take_celsius(&group, &temperature) || !take(&group, "/")) {
        return false;
    }
    const bool has_dew_point = take_celsius(&group, &dew_point);
    if (group[has_dew_point ? 0 : strspn(group, "/MX")]) {
        return false;
    }
    metar->has_temperature = 1;
    metar->has_dew_point = has_dew_point;
    metar->temperature = (float)temperature;
    metar->dew_point = (float)dew_point;
    return true;
}

bool cml_io_read_weather_group(const char *group, cumulus_metar_weather *weather) {
    /* In the order of their bits. */
    static const char *const qualifiers[] = {"-",  "+",  "VC", "MI", "BC", "PR",
                                             "DR", "BL", "SH", "TS", "FZ", NULL};
    static const char *const phenomena[] = {"DZ", "RA", "SN", "SG", "IC", "PL", "GR", "GS",
                                            "UP", "BR", "FG", "FU", "VA", "DU", "SA", "HZ",
                                            "PY", "PO", "SQ", "FC", "SS", "DS", NULL};
    cumulus_metar_weather found = {0};
    while (*group) {
        unsigned bit = 0;
        if (take_one_of(&group, qualifiers, &bit)) {
            found.qualifiers |= 1U << bit;
        } else if (take_one_of(&group, phenomena, &bit)) {
            found.phenomena |= 1U << bit;
        } else {
            return false;
        }
    }
    if (!found.phenomena &&
        !(found.qualifiers & (CUMULUS_METAR_QUALIFIER_SHOWERS | CUMULUS_METAR_QUALIFIER_THUNDER))) {
        return false;
    }
    *weather = found;
    return true;
}

/* In the order of cumulus_metar_cover. */
static const char *const COVERS[] = {"///", "FEW", "SCT", "BKN", "OVC", "VV", NULL};

bool cml_io_read_cloud_group(const char *group, cumulus_metar_cloud *cloud) {
    unsigned cover = 0;
    int hundreds_of_feet = 0;
    if (!take_one_of(&group, COVERS, &cover)) {
        return false;
    }
    const bool has_height = take_digits(&group, 3, 3, &hundreds_of_feet);
    const bool has_slashes = take_slashes(&group);
    /* A few countries name any genus here, and only these two count. */
    const uint32_t convection = take(&group, "CB")    ? CUMULUS_METAR_CONVECTION_CUMULONIMBUS
                                : take(&group, "TCU") ? CUMULUS_METAR_CONVECTION_TOWERING_CUMULUS
                                                      : CUMULUS_METAR_CONVECTION_NONE;
    const bool says_enough =
        has_height || (cover == CUMULUS_METAR_COVER_UNKNOWN ? convection != 0 : has_slashes);
    if (!says_enough || group[strspn(group, CML_IO_CAPITALS "/")]) {
        return false;
    }
    *cloud = (cumulus_metar_cloud){cover, convection, has_height,
                                   (float)(100.0 * hundreds_of_feet * METRES_PER_FOOT)};
    return true;
}

bool cml_io_starts_as_cloud_group(const char *group) {
    unsigned cover = 0;
    return take_one_of(&group, COVERS, &cover) && cover != CUMULUS_METAR_COVER_UNKNOWN;
}

/* Splits a report into groups, and decides which of them to read. Real reports hold national
 * groups and free text, so an unknown group is passed over. One that was plainly meant for the
 * wind, the visibility or a cloud is refused, since the sky would be wrong without it. */
#include "io/metar/groups.h"
#include "io/metar/report.h"
#include "io/text.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Longer than any group that is read. */
enum { LONGEST_GROUP = 40 };

typedef struct scanner {
    const char *typed;             /* the current group, in the text */
    size_t length;                 /* 0 at the end of the report */
    char group[LONGEST_GROUP + 1]; /* the start of it, in capitals */
} scanner;

/* Text that is copied from a web page may have no-break spaces. */
static size_t space_length(const char *text) {
    if (strncmp(text, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return *text && (unsigned char)*text <= ' ' ? 1 : 0;
}

static void advance(scanner *scan) {
    const char *text = scan->typed + scan->length;
    while (space_length(text)) {
        text += space_length(text);
    }
    *scan = (scanner){.typed = text};
    for (; *text && *text != '=' && !space_length(text); text++, scan->length++) {
        if (scan->length < LONGEST_GROUP) {
            scan->group[scan->length] =
                (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        }
    }
}

static bool is_one_of(const char *group, const char *const *words) {
    while (*words && strcmp(group, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

static bool starts_with_one_of(const char *group, const char *const *words) {
    while (*words && strncmp(group, *words, strlen(*words)) != 0) {
        words++;
    }
    return *words != NULL;
}

static bool ends_with(const char *group, const char *word) {
    return strlen(group) >= strlen(word) && strcmp(group + strlen(group) - strlen(word), word) == 0;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool has_only(const char *group, const char *letters) {
    return *group && !group[strspn(group, letters)];
}

/* Whether the group is `shape`, in which # is any digit. */
static bool has_shape(const char *group, const char *shape) {
    while (*shape && (*shape == '#' ? is_digit(*group) : *group == *shape)) {
        group++;
        shape++;
    }
    return !*shape && !*group;
}

static cumulus_result refuse(cml_io_location where, const scanner *scan, const char *wanted) {
    if (scan->length == 0) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the METAR ends where it should have %s",
                           wanted);
    }
    return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the METAR's group \"%.*s%s\" is not %s",
                       (int)strlen(scan->group), scan->typed,
                       scan->length > LONGEST_GROUP ? "..." : "", wanted);
}

static bool is_modifier(const char *group) {
    return is_one_of(group, WORDS("AUTO", "COR", "AMD", "RTD", "CCA", "CCB", "CCC"));
}

/* Archives put a date such as 2024/06/21 18:50 before a report. */
static bool is_preamble(const char *group) {
    return (is_digit(*group) && has_only(group, CML_IO_DIGITS "/-:.,+TZ")) || is_modifier(group) ||
           is_one_of(group, WORDS("METAR", "SPECI", "METAR:", "SPECI:", "UTC", "GMT"));
}

/* Reads the station and the time, and leaves the scanner on the group after them. */
static cumulus_result read_heading(cml_io_location where, const char *text, scanner *scan,
                                   cumulus_metar *metar) {
    *scan = (scanner){.typed = text};
    do {
        advance(scan);
    } while (is_preamble(scan->group));
    if (scan->length != 4 || is_digit(*scan->group) ||
        !has_only(scan->group, CML_IO_DIGITS CML_IO_CAPITALS)) {
        return refuse(where, scan, "a station, such as EGLL");
    }
    memcpy(metar->station, scan->group, scan->length);
    do {
        advance(scan);
    } while (is_modifier(scan->group));
    if (strcmp(scan->group, "NIL") == 0) {
        return CUMULUS_OK;
    }
    if (!cml_io_read_time_group(scan->group, metar)) {
        return refuse(where, scan, "a day and a time, such as 211850Z");
    }
    advance(scan);
    return CUMULUS_OK;
}

/* Trends and remarks use the same groups as the observation. So may what follows a military colour
 * state, and another report. */
static bool ends_observation(const char *group) {
    return starts_with_one_of(group,
                              WORDS("RMK", "REMARK", "NOSIG", "TEMPO", "BECMG", "INTER", "PROB",
                                    "TREND", "FM", "BLACK", "BLU", "WHT", "GRN", "YLO", "AMB")) ||
           is_one_of(group, WORDS("RED", "NIL", "METAR", "SPECI"));
}

typedef struct body {
    cumulus_metar *metar;
    int whole_miles;   /* the group before, if that was one digit */
    bool has_wind;     /* even if it was all slashes */
    bool is_past_sky;  /* the temperature or the pressure has come; free text may follow */
    bool takes_clouds; /* past the sky, only if it had none */
    size_t unknown_count;
} body;

static cumulus_result refuse_excess(cml_io_location where, const scanner *scan, const char *kind,
                                    int limit) {
    return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                       "the METAR's group \"%s\" is over the limit of %d %s groups", scan->group,
                       limit, kind);
}

static cumulus_result add_weather(cml_io_location where, const scanner *scan,
                                  cumulus_metar_weather weather, cumulus_metar *metar) {
    /* In the US form -VCTSRA, only the thunder is in the vicinity. */
    const uint32_t far_thunder = CUMULUS_METAR_QUALIFIER_VICINITY | CUMULUS_METAR_QUALIFIER_THUNDER;
    const bool is_two = weather.phenomena && (weather.qualifiers & far_thunder) == far_thunder;
    if (metar->weather_count + is_two >= CUMULUS_METAR_WEATHER_GROUPS) {
        return refuse_excess(where, scan, "weather", CUMULUS_METAR_WEATHER_GROUPS);
    }
    if (is_two) {
        metar->weather[metar->weather_count++] = (cumulus_metar_weather){far_thunder, 0};
        weather.qualifiers &= ~far_thunder;
    }
    metar->weather[metar->weather_count++] = weather;
    return CUMULUS_OK;
}

static cumulus_result add_cloud(cml_io_location where, const scanner *scan,
                                cumulus_metar_cloud cloud, cumulus_metar *metar) {
    if (metar->cloud_count == CUMULUS_METAR_CLOUD_GROUPS) {
        return refuse_excess(where, scan, "cloud", CUMULUS_METAR_CLOUD_GROUPS);
    }
    metar->clouds[metar->cloud_count++] = cloud;
    return CUMULUS_OK;
}

/* Reads a group that the report has at most once. A second visibility is the least in any
 * direction, and is passed over. */
static bool read_single_group(const char *group, body *seen) {
    cumulus_metar *metar = seen->metar;
    if (!seen->has_wind && cml_io_read_wind_group(group, metar)) {
        seen->has_wind = true;
        return true;
    }
    if (is_one_of(group, WORDS("CAVOK", "NSC", "NCD", "SKC", "CLR"))) {
        metar->is_clear |= seen->takes_clouds;
        if (strcmp(group, "CAVOK") == 0 && !metar->visibility_reading) {
            cml_io_read_visibility_group("9999", 0, metar);
        }
        return true;
    }
    if ((!metar->has_temperature && cml_io_read_temperature_group(group, metar)) ||
        has_shape(group, "Q####") || has_shape(group, "A####") ||
        is_one_of(group, WORDS("Q////", "A////"))) {
        seen->takes_clouds = !metar->is_clear && metar->cloud_count == 0;
        seen->is_past_sky = true;
        return true;
    }
    return !metar->visibility_reading && !seen->is_past_sky &&
           cml_io_read_visibility_group(group, seen->whole_miles, metar);
}

static cumulus_result check_unknown_group(cml_io_location where, const scanner *scan,
                                          const body *seen) {
    const char *group = scan->group;
    const bool has_digits = strpbrk(group, CML_IO_DIGITS) != NULL;
    if (cml_io_starts_as_cloud_group(group)) {
        return refuse(where, scan, "a cloud, such as BKN020 or VV002");
    }
    if (!seen->has_wind && has_digits && (ends_with(group, "KT") || ends_with(group, "MPS"))) {
        return refuse(where, scan, "a wind, such as 27015KT");
    }
    if (!seen->metar->visibility_reading && has_digits && ends_with(group, "SM")) {
        return refuse(where, scan, "a visibility, such as 1 1/2SM");
    }
    if (!seen->has_wind && has_shape(group, "####/####")) {
        return refuse(where, scan, "part of an observation: it is the period of a TAF");
    }
    return CUMULUS_OK;
}

static cumulus_result read_group(cml_io_location where, const scanner *scan, body *seen) {
    const char *group = scan->group;
    cumulus_metar_weather weather;
    cumulus_metar_cloud cloud;
    if (read_single_group(group, seen) || is_modifier(group) || has_only(group, "/")) {
        return CUMULUS_OK;
    }
    if (seen->takes_clouds && cml_io_read_cloud_group(group, &cloud)) {
        return add_cloud(where, scan, cloud, seen->metar);
    }
    if (!seen->is_past_sky && cml_io_read_weather_group(group, &weather)) {
        return add_weather(where, scan, weather, seen->metar);
    }
    seen->unknown_count++;
    return seen->is_past_sky ? CUMULUS_OK : check_unknown_group(where, scan, seen);
}

static cumulus_result read_body(cml_io_location where, scanner scan, cumulus_metar *metar) {
    const scanner first = scan;
    body seen = {.metar = metar, .takes_clouds = true};
    size_t count = 0;
    for (; scan.length > 0 && !ends_observation(scan.group) && !has_shape(scan.group, "######Z");
         advance(&scan), count++) {
        CML_IO_TRY(read_group(where, &scan, &seen));
        seen.whole_miles = has_shape(scan.group, "#") ? *scan.group - '0' : 0;
    }
    if (first.length == 0 || (count > 0 && seen.unknown_count == count)) {
        return refuse(where, &first, "a wind, a visibility, a cloud or another observation");
    }
    metar->is_clear = metar->is_clear && metar->cloud_count == 0;
    return CUMULUS_OK;
}

cumulus_result cml_io_parse_metar(cml_io_location where, const char *text, cumulus_metar *metar) {
    const cml_io_location quietly = {"", 0, NULL};
    text += cml_io_bom_length(text);
    /* A first line that is no heading is taken for a date in words, if the second is one. */
    const char *second_line = strchr(text + strspn(text, " \t\r\n"), '\n');
    scanner scan;
    cumulus_metar trial = {0};
    if (second_line && read_heading(quietly, text, &scan, &trial) != CUMULUS_OK &&
        read_heading(quietly, second_line, &scan, &trial) == CUMULUS_OK) {
        text = second_line;
    }
    *metar = (cumulus_metar){.struct_size = sizeof *metar};
    CML_IO_TRY(read_heading(where, text, &scan, metar));
    return read_body(where, scan, metar);
}

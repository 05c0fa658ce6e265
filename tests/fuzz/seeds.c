#include "seeds.h"

#include "contexts.h"
#include "targets.h"

#include "io/images.h"
#include "io/openvdb_writer.h"
#include "support/cleanup.h"
#include "support/runner.h"

#if HAS_NANOVDB || HAS_OPENVDB
static const nanovdb_cube CUBES[] = {
    {{3, 9, 1}, 1, 0.25F}, {{4, 9, 1}, 1, 2.0F}, {{8, 0, 0}, 8, 0.5F}};
static const char *const NUBIS_NAMES[] = {"dimensional_profile", "detail_type", "density_scale"};
#endif

static bytes copy_of(const void *data, size_t size) {
    return (bytes){memcpy(scratch(size, 1), data, size), size};
}

static void add(seeds *list, bytes input) {
    ck_assert_int_lt(list->count, COUNT(list->inputs));
    list->inputs[list->count++] = input;
}

#if HAS_NANOVDB
void seed_nanovdb(seeds *list) {
    /* The checksum of a later version is not checked, so changes to the root get through. */
    nanovdb_recipe recipe = {
        .cubes = CUBES, .cube_count = COUNT(CUBES), .quirk = QUIRK_LATER_MINOR_VERSION};
    for (recipe.type = NANOVDB_FLOAT; recipe.type <= NANOVDB_FPN; recipe.type++) {
        add(list, nanovdb_write(recipe).content);
    }
    recipe.type = NANOVDB_FLOAT;
    bytes field = copy_of("", 0);
    for (int i = 0; i < COUNT(NUBIS_NAMES); i++) {
        recipe.name = NUBIS_NAMES[i];
        recipe.codec = HAS_OPENVDB ? (nanovdb_codec)i : NANOVDB_PLAIN;
        const bytes grid = nanovdb_write(recipe).content;
        add(list, grid);
        field = files_concatenate(field, grid);
    }
    add(list, field);
    add(list, nanovdb_write((nanovdb_recipe){.quirk = QUIRK_LATER_MINOR_VERSION}).content);
    add(list,
        nanovdb_write(
            (nanovdb_recipe){.cubes = CUBES, .cube_count = 1, .quirk = QUIRK_LATER_MINOR_VERSION})
            .raw);
}
#endif

#if HAS_OPENVDB
void seed_openvdb(seeds *list) {
    static const double SHEARED[16] = {3, 4, 0, 0, 1, 7, 2, 0, 0.5, -1, -9, 0, 11, 12, 13, 1};
    static const unsigned COMPRESSIONS[] = {OPENVDB_ACTIVE_ONLY, OPENVDB_ZIP,
                                            OPENVDB_BLOSC | OPENVDB_ACTIVE_ONLY};
    for (int i = 0; i < COUNT(COMPRESSIONS); i++) {
        openvdb_grid field[COUNT(NUBIS_NAMES)];
        for (int type = OPENVDB_FLOATS; type <= OPENVDB_DOUBLES; type++) {
            field[type] = (openvdb_grid){NUBIS_NAMES[type],      CUBES, COUNT(CUBES), type, 0.0F,
                                         i == 1 ? SHEARED : NULL};
            add(list, openvdb_write(&field[type], 1, COMPRESSIONS[i], false));
        }
        add(list, openvdb_write(field, COUNT(field), COMPRESSIONS[i], true));
        field[1].type = OPENVDB_INSTANCE;
        add(list, openvdb_write(field, COUNT(field), COMPRESSIONS[i], false));
    }
}
#endif

void seed_raw(seeds *list) {
    static const float VALUES[6] = {0.0F, 0.5F, 1.0F, 7.0F, -0.1F, 1e30F};
    for (uint8_t depth = 1; depth <= 4; depth *= 2) {
        add(list, files_concatenate(copy_of((uint8_t[]){2, 3, depth}, 3),
                                    copy_of(VALUES, sizeof VALUES)));
    }
}

void seed_sheet(seeds *list) {
    for (image_format format = 0; format < IMAGE_FORMAT_COUNT; format++) {
        add(list,
            files_concatenate(copy_of((uint8_t[]){0, 0, 0}, 3), image_write(format, 16, 4, 1)));
        add(list,
            files_concatenate(copy_of((uint8_t[]){2, 3, 3}, 3), image_write(format, 6, 9, 4)));
    }
}

void seed_nubis(seeds *list) {
    for (image_format format = 0; format < IMAGE_FORMAT_COUNT; format++) {
        add(list, files_concatenate(image_write(format, 5, 3, 3), image_write(format, 5, 3, 3)));
    }
}

void seed_map(seeds *list) {
    for (image_format format = 0; format < IMAGE_FORMAT_COUNT; format++) {
        for (int channels = 1; channels <= 4; channels++) {
            add(list, image_write(format, 17, 5, channels));
        }
    }
}

static const char *const SCENES[] = {
    "\xEF\xBB\xBF; a comment\r\n[scene]\r\nversion = 1\r\nbackground = 0.1\r\ntime = 1e3 # too\r\n",
    "[camera]\nposition = 0, 2, 3\ntarget = 0 5 0\nfov_y = 40\n[render]\nquality = low\n",
    "[sun]\nelevation = 35\nazimuth = 120\n[ambient]\nsky = 0.1 0.2 0.3\n[gains]\ndirect = 2\n",
    "[light a]\ntype = spot\nposition = 2 0 -9\nouter_angle = 3\n[light b]\nto_light = 1 2 3\n",
    "[atmosphere]\nvisibility = 30000\n[observer]\ndate = 2024-06-21\ntime = 18:30\n",
    "[atmosphere]\n[moon]\nto_moon = 1 1 0\n[night]\nworld_from_stars = 1 0 0 0 1 0 0 0 1\n",
    "[cloud a]\nshape = cumulus\nsize = 64 64 64\nrotation = 0 40 0\nscale = 2\n",
    "[cloud a]\nshape = automaton\nsize = 256 256 256\nlifetime = 9\n",
    "[cloud a]\nfile = 'cells.u8'\ncells = 2 2 2\ntransform = 1 0 0 0 0 1 0 0 0 0 1 0 4 5 6 1\n",
    "[cloud a]\nfile = image.tga\ncolumns = 2\ngrid = nubis\nvoxel_size = 3\n",
#if HAS_ASSIMP
    "[cloud a]\nmesh = model.obj\nmesh_size = 40\nvoxel_size = 8\n[disturber]\nmesh = model.obj\n",
#endif
    "[disturber a]\nradius = 5\nto = 1 2 3\nvelocity = 9 0 0\n[ripple b]\nwaves = 2\n",
    "[weather]\nresolution = 64\nmap = image.tga\n[layer low]\ntype = stratus\nwind = 1 0 2\n",
    "[weather]\nresolution = 64\nmetar = EXYZ 211850Z 24008KT 4000 BKN012\nelevation = 25\n",
    "[weather]\nresolution = 64\nmetar = EXYZ 211850Z 0800 +TSSN VV002\n[storm a]\nradius = 2e3\n",
    "[weather]\nresolution = 64\n[layer a]\nprecipitation = 4\n[strike b]\nfrom = 0 900 0\n",
    "[terrain]\nheights = image.tga\naltitude_range = -5 90\ncorner = 1 2\n",
    "[render]\nparticles = no\n",
    "[billboards a]\natlas = image.tga\ncount = 3\n",
    "[billboards a]\natlas = image.tga\n[billboard b]\nset = a\nwidth = 30\nmirrored = yes\n",
    "[cloud a]\nfile = cells.u8\ncells = 2 2 2\n[billboards]\nclouds = a, a\nresolution = 16\n",
};

void seed_scene(seeds *list) {
    for (int i = 0; i < COUNT(SCENES); i++) {
        add(list, copy_of(SCENES[i], strlen(SCENES[i])));
    }
}

void seed_metar(seeds *list) {
    static const char *const REPORTS[] = {
        "METAR KXYZ 211853Z AUTO 08015G22KT 1 1/2SM -VCTSRA BR FEW008 BKN023CB OVC110 M01/M04",
        "2024/06/21 18:50\nEXYZ 211850Z VRB02MPS 0800 R27/1200U FZFG VV/// 00/ Q1009 TEMPO 9999=",
        "SPECI COR LXYZ 211850Z 36036KMH 9999NDV SHSN SCT020/// ///040 //////TCU BLU",
        "yxyz 211850z 00000kt CAVOK 35/M02 RMK none",
        "KXYZ 211853Z M1/4SM +RA FEW001 SCT002 SCT030TCU BKN060 BKN120 BKN250 OVC300",
        "CXYZ NIL",
    };
    for (int i = 0; i < COUNT(REPORTS); i++) {
        add(list, copy_of(REPORTS[i], strlen(REPORTS[i])));
    }
}

void seed_tables(seeds *list) {
    static const fuzz_patch PATCHES[] = {{FUZZ_WRITE, 64, {0, 0, 0, 0x3F}}, {FUZZ_SEAL, 0, {0}}};
    add(list, copy_of(PATCHES, sizeof PATCHES));
    add(list, copy_of(&PATCHES[1], sizeof PATCHES[1]));
}

/* After each of three changes, which overlap. */
void seed_weather(seeds *list) {
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.resolution = 64;
    cumulus_weather *weather = NULL;
    ck_assert_int_eq(cumulus_weather_create(context_that_idles(), &desc, &weather), CUMULUS_OK);
    for (uint32_t preset = CUMULUS_PRESET_FAIR; preset <= CUMULUS_PRESET_SHOWERS; preset++) {
        const cumulus_weather_change change = {sizeof change, 0, 10.0 * preset, 60.0};
        ck_assert_int_eq(cumulus_weather_schedule_preset(weather, preset, &change), CUMULUS_OK);
        const size_t size = cumulus_weather_export_size(weather);
        const bytes state = {scratch(size, 1), size};
        ck_assert_int_eq(cumulus_weather_export(weather, state.data, size), CUMULUS_OK);
        add(list, state);
    }
    cumulus_weather_destroy(weather);
}

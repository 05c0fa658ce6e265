#include "scene_billboards.h"

#include "file.h"
#include "image_reader.h"
#include "scene_refusal.h"
#include "text.h"

#include <stdlib.h>

/* One [billboards] section, on its way into the context. */
typedef struct loading {
    cml_io_place place;
    const cml_io_document *document;
    const cml_io_section *section;
    cumulus_context *context;
    cumulus_volume *const *volumes;
    cumulus_billboards *set;
} loading;

static cumulus_result relay(const loading *load, cumulus_result result) {
    return cml_io_relay(load->place, load->context, load->section, result);
}

/* The line of the [billboards] that a [billboard] names, or else of the first; 0 for none. */
static int set_line(const cml_io_document *document, const cml_io_section *placed) {
    const char *name = placed->values.billboard.set;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARDS &&
            (!name || cml_io_same_word(name, section->name))) {
            return section->line;
        }
    }
    return 0;
}

static cumulus_result read_image(const loading *load, const char *key, const char *file,
                                 cml_io_image *image) {
    char *path = cml_io_path_from(load->place.path, file);
    if (!path) {
        return CML_IO_FAIL_MEMORY(load->place);
    }
    const cml_io_place place = cml_io_at_key(load->place, load->section, key);
    cumulus_io_error cause;
    const cumulus_result result =
        cml_io_read_image((cml_io_place){path, 0, &cause}, CUMULUS_MAX_ATLAS_SIDE, image);
    free(path);
    if (result != CUMULUS_OK) {
        return CML_IO_FAIL(place, result, "%s", cause.message);
    }
    return image->has_alpha
               ? CUMULUS_OK
               : CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "%.200s has no alpha channel", file);
}

static cumulus_result read_side_light(const loading *load, const cml_io_image *atlas,
                                      cml_io_image *image) {
    const char *file = load->section->values.billboards.side_light_file;
    const cumulus_result result = read_image(load, "side_light", file, image);
    if (result == CUMULUS_OK && (image->width != atlas->width || image->height != atlas->height)) {
        return CML_IO_FAIL(cml_io_at_key(load->place, load->section, "side_light"),
                           CUMULUS_ERROR_FILE, "%.200s is %u x %u, but the atlas is %u x %u", file,
                           image->width, image->height, atlas->width, atlas->height);
    }
    return result;
}

static cumulus_result load_atlas(const loading *load) {
    const cml_io_billboards *values = &load->section->values.billboards;
    cml_io_image image = {0};
    cml_io_image side_light = {0};
    cumulus_result result = cml_io_forbid(
        load->place, load->section, CML_IO_KEYS("clouds", "pictures", "picture_seed", "resolution"),
        "is for baked pictures, but this set has an atlas");
    if (result == CUMULUS_OK) {
        result = read_image(load, "atlas", values->atlas_file, &image);
    }
    if (result == CUMULUS_OK && values->side_light_file) {
        result = read_side_light(load, &image, &side_light);
    }
    if (result == CUMULUS_OK) {
        cumulus_billboard_atlas atlas = values->atlas;
        atlas.width = image.width;
        atlas.height = image.height;
        atlas.texels = image.texels;
        atlas.side_light = side_light.texels;
        result = relay(load, cumulus_billboards_set_atlas(load->set, &atlas));
    }
    free(side_light.texels);
    free(image.texels);
    return result;
}

static const cumulus_volume *cloud_named(const loading *load, const char *name, size_t length) {
    size_t index = 0;
    for (size_t i = 0; i < load->document->count; i++) {
        const cml_io_section *section = &load->document->sections[i];
        if (section->kind == CML_IO_CLOUD && cml_io_spells(name, length, section->name)) {
            return load->volumes[index];
        }
        index += section->kind == CML_IO_CLOUD;
    }
    return NULL;
}

/* Names may have blanks in them, so commas part them. */
static cumulus_result find_clouds(const loading *load, const cumulus_volume **volumes,
                                  uint32_t *count) {
    const cml_io_place place = cml_io_at_key(load->place, load->section, "clouds");
    const char *rest = load->section->values.billboards.clouds;
    for (*count = 0; *count < CUMULUS_MAX_BAKED_PICTURES; rest++) {
        const char *name = rest + cml_io_blanks(rest);
        size_t length = strcspn(name, ",");
        rest = name + length;
        while (length > 0 && cml_io_blanks(&name[length - 1]) > 0) {
            length--;
        }
        volumes[*count] = cloud_named(load, name, length);
        if (!volumes[(*count)++]) {
            return CML_IO_FAIL(place, CUMULUS_ERROR_FILE,
                               "there is no [cloud %.*s]; part the names with commas",
                               length < 80 ? (int)length : 80, name);
        }
        if (!*rest) {
            return CUMULUS_OK;
        }
    }
    return CML_IO_FAIL(place, CUMULUS_ERROR_LIMIT, "clouds may have %d names",
                       CUMULUS_MAX_BAKED_PICTURES);
}

static cumulus_result bake_atlas(const loading *load) {
    const cml_io_billboards *values = &load->section->values.billboards;
    cumulus_billboard_bake bake = values->bake;
    const cumulus_volume *volumes[CUMULUS_MAX_BAKED_PICTURES];
    cumulus_result result =
        cml_io_forbid(load->place, load->section, CML_IO_KEYS("side_light", "columns", "rows"),
                      "is for an atlas: add atlas = PATH");
    if (result == CUMULUS_OK && values->clouds) {
        bake.volumes = volumes;
        result = cml_io_forbid(load->place, load->section, CML_IO_KEYS("pictures", "picture_seed"),
                               "is for generated pictures, but this set names its clouds");
    }
    if (result == CUMULUS_OK && values->clouds) {
        result = find_clouds(load, volumes, &bake.count);
    }
    return result == CUMULUS_OK ? relay(load, cumulus_billboards_bake_atlas(load->set, &bake))
                                : result;
}

static cumulus_result place_or_scatter(const loading *load) {
    const cml_io_document *document = load->document;
    cumulus_billboard *array = calloc(document->count, sizeof *array);
    if (!array) {
        return CML_IO_FAIL_MEMORY(load->place);
    }
    size_t count = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARD &&
            set_line(document, section) == load->section->line) {
            array[count++] = section->values.billboard.placed;
        }
    }
    cumulus_result result = CUMULUS_OK;
    if (count == 0) {
        result = relay(
            load, cumulus_billboards_scatter(load->set, &load->section->values.billboards.scatter));
    } else {
        result = cml_io_forbid(
            load->place, load->section,
            CML_IO_KEYS("seed", "count", "base", "least_width", "greatest_width", "range"),
            "is for scattered billboards, but this set has [billboard] sections");
    }
    if (result == CUMULUS_OK && count > 0) {
        result = relay(load, cumulus_billboards_place(load->set, array, count));
    }
    free(array);
    return result;
}

static cumulus_result add_set(loading *load) {
    const cml_io_billboards *values = &load->section->values.billboards;
    cumulus_result result =
        relay(load, cumulus_billboards_create(load->context, &values->desc, &load->set));
    /* The pictures come last, since baking takes the longest. */
    if (result == CUMULUS_OK) {
        result = place_or_scatter(load);
    }
    if (result == CUMULUS_OK) {
        result = values->atlas_file ? load_atlas(load) : bake_atlas(load);
    }
    return result;
}

cumulus_result cml_io_add_billboards(cml_io_place place, const cml_io_document *document,
                                     cumulus_context *context, cumulus_volume *const *volumes,
                                     cumulus_billboards *sets[CUMULUS_MAX_BILLBOARD_SETS]) {
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARD && !set_line(document, section)) {
            const char *name = section->values.billboard.set;
            return CML_IO_FAIL(cml_io_at_key(place, section, "set"), CUMULUS_ERROR_FILE,
                               "[%.80s] belongs to no set: add [billboards %.80s]", section->title,
                               name ? name : "NAME");
        }
    }
    cumulus_result result = CUMULUS_OK;
    size_t count = 0; /* the schema allows no more than there is room for */
    for (size_t i = 0; i < document->count && result == CUMULUS_OK; i++) {
        if (document->sections[i].kind == CML_IO_BILLBOARDS) {
            loading load = {place, document, &document->sections[i], context, volumes, NULL};
            result = add_set(&load);
            sets[count++] = load.set;
        }
    }
    return result;
}

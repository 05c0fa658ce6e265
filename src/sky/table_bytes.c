#include "sky/table_bytes.h"

#include "core/check.h"
#include "core/hash.h"

#include <string.h>

// Raise it with any change to the tables' layout or to what they hold, beyond rounding.
enum { TABLES_VERSION = 1 };

// Bounds on a valid entry, which is log2 of the light from a sun of irradiance 1.
static const float LEAST_ENTRY = -128.0F;
static const float GREATEST_ENTRY = 20.0F;

// The header is the same in every version. In this one, the irradiance and scattering tables follow
// it, at three floats a texel. Everything is in the machine's byte order.
typedef struct header {
    char signature[8];
    uint32_t version;
    uint32_t size; // with the header
    uint64_t air_key;
    uint64_t checksum; // of all the other bytes
} header;

static const char SIGNATURE[8] = {'c', 'u', 'm', 'u', 'l', 'A', 'I', 'R'};

static size_t table_size(const cml_tables *tables, int table) {
    const int *size = tables->in_use.textures[table].size;
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2] * 3 * sizeof(float);
}

static size_t payload_size(const cml_tables *tables) {
    return table_size(tables, CML_TABLE_IRRADIANCE) + table_size(tables, CML_TABLE_SCATTERING);
}

size_t cml_table_bytes_size(const cml_tables *tables) {
    return sizeof(header) + payload_size(tables);
}

uint64_t cml_table_bytes_key(const cml_tables *tables) {
    return cml_hash(tables->wanted_key, &(uint32_t){TABLES_VERSION}, sizeof(uint32_t));
}

static uint64_t checksum_of(const header *head, const void *payload) {
    const uint64_t start = cml_hash(CML_HASH_START, head, offsetof(header, checksum));
    return cml_hash(start, payload, head->size - sizeof *head);
}

// Copies a set of tables to a buffer, or from it if `is_import`.
static void transfer(const cml_tables *tables, cml_gl *gl, const cml_table_set *set,
                     const cml_buffer *buffer, bool is_import) {
    size_t offset = 0;
    for (int table = CML_TABLE_IRRADIANCE; table < CML_TABLE_COUNT; table++) {
        const cml_texture *texture = &set->textures[table];
        CML_DISPATCH(
            gl, sky_transfer, .size = {CML_XYZ(texture->size)}, .table = {texture, CML_WRITE},
            .table_block = {buffer, CML_WRITE},
            .parameters = {.first_value = (int)(offset / sizeof(float)), .is_import = is_import});
        offset += table_size(tables, table);
    }
}

// The caller destroys both buffers.
static cumulus_result read_payload(cml_tables *tables, cml_gl *gl, cml_buffer *buffer,
                                   cml_buffer *copy, void *payload) {
    const size_t size = payload_size(tables);
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, size, "exported tables", buffer));
    CML_TRY(cml_buffer_create(gl, CML_READBACK_BUFFER, size, "copy of the tables", copy));
    CML_TRY(cml_tables_finish(tables, gl));
    transfer(tables, gl, &tables->in_use, buffer, false);
    cml_buffer_copy(gl, buffer, copy, size);
    cml_buffer_read(gl, copy, payload, size);
    return CUMULUS_OK;
}

cumulus_result cml_table_bytes_export(cml_tables *tables, cml_gl *gl, void *bytes, size_t size) {
    CML_TRY(cml_check_output(gl->hooks, "bytes", bytes));
    if (size < cml_table_bytes_size(tables)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "size is %llu, but the tables take %llu bytes", (unsigned long long)size,
                        (unsigned long long)cml_table_bytes_size(tables));
    }
    void *payload = (char *)bytes + sizeof(header);
    cml_buffer buffer = {0};
    cml_buffer copy = {0};
    const cumulus_result result = read_payload(tables, gl, &buffer, &copy, payload);
    cml_buffer_destroy(gl, &copy);
    cml_buffer_destroy(gl, &buffer);
    CML_TRY(result);

    header written = {.version = TABLES_VERSION,
                      .size = (uint32_t)cml_table_bytes_size(tables),
                      .air_key = tables->in_use.key};
    memcpy(written.signature, SIGNATURE, sizeof SIGNATURE);
    written.checksum = checksum_of(&written, payload);
    memcpy(bytes, &written, sizeof written);
    return CUMULUS_OK;
}

// The checks that apply to every version. Returns NULL if they pass.
static const char *fault_in_header(const cml_tables *tables, const void *bytes, size_t size,
                                   header *found) {
    if (size < sizeof *found) {
        return "are damaged: they are truncated";
    }
    memcpy(found, bytes, sizeof *found);
    if (memcmp(found->signature, SIGNATURE, sizeof SIGNATURE) != 0) {
        return "did not come from cumulus_atmosphere_export";
    }
    if (size != found->size) {
        return size < found->size ? "are damaged: they are truncated"
                                  : "are damaged: they are longer than what was exported";
    }
    if (checksum_of(found, (const char *)bytes + sizeof *found) != found->checksum) {
        return "are damaged: their checksum does not match";
    }
    return found->air_key == tables->wanted_key ? NULL : "are stale: they are of another desc";
}

static const char *fault_in_payload(const cml_tables *tables, const char *payload, size_t size) {
    if (size != payload_size(tables)) {
        return "are damaged: they are not of their version's size";
    }
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float entry;
        memcpy(&entry, payload + offset, sizeof entry);
        if (!(entry >= LEAST_ENTRY && entry <= GREATEST_ENTRY)) {
            return "are damaged: they hold a value that no atmosphere gives";
        }
    }
    return NULL;
}

static cumulus_result upload_payload(cml_tables *tables, cml_gl *gl, const void *payload) {
    cml_buffer buffer;
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, payload_size(tables), "imported tables",
                              &buffer));
    const cumulus_result result = cml_tables_provide_next(tables, gl);
    if (result == CUMULUS_OK) {
        cml_tables_begin_next(tables, gl);
        cml_buffer_fill(gl, &buffer, payload, buffer.size);
        transfer(tables, gl, &tables->next, &buffer, true);
        cml_tables_use_next(tables, gl);
    }
    cml_buffer_destroy(gl, &buffer);
    return result;
}

cumulus_result cml_table_bytes_import(cml_tables *tables, cml_gl *gl, const void *bytes,
                                      size_t size) {
    if (!bytes) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "bytes is NULL");
    }
    header found;
    const char *fault = fault_in_header(tables, bytes, size, &found);
    if (!fault && found.version == TABLES_VERSION) {
        fault = fault_in_payload(tables, (const char *)bytes + sizeof found, size - sizeof found);
    }
    if (fault) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the %llu bytes of tables %s",
                        (unsigned long long)size, fault);
    }
    if (found.version > TABLES_VERSION) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_UNSUPPORTED,
                        "the tables are of version %u, which takes a later release; this one has "
                        "version %d",
                        (unsigned)found.version, TABLES_VERSION);
    }
    // The tables depend only on the desc, so an earlier version is rebuilt instead of converted.
    return found.version < TABLES_VERSION
               ? cml_tables_finish(tables, gl)
               : upload_payload(tables, gl, (const char *)bytes + sizeof found);
}

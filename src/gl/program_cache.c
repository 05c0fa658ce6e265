// The bytes are a header, and then an entry and a binary for each program. They suit only the
// machine that wrote them, so numbers are in its own byte order.
#include "gl/program_cache.h"

#include "core/hash.h"

#include <string.h>

static const char MAGIC[8] = {'C', 'M', 'L', 'P', 'R', 'O', 'G', '1'};

enum { MOST_FORMATS = 16 };

typedef struct header {
    char magic[sizeof MAGIC];
    uint64_t checksum; // of all that follows
    uint64_t origin;   // a hash of the shaders and of the driver's names
} header;

typedef struct entry {
    uint32_t kernel; // its index
    uint32_t constants;
    uint32_t format;
    uint32_t length; // of the binary
} entry;

static uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    const size_t start = offsetof(header, origin);
    return cml_hash(CML_HASH_START, bytes + start, size - start);
}

static uint64_t origin_of(const cml_gl *gl) {
    static const GLenum NAMES[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    uint64_t hash = cml_shaders_hash;
    for (size_t i = 0; i < CML_COUNT(NAMES); i++) {
        const char *name = (const char *)gl->call.GetString(NAMES[i]);
        hash = cml_hash(hash, name, strlen(name) + 1);
    }
    return hash;
}

// Reads the entry at `*at` and moves past its binary, which it returns. NULL if there is no room
// for them.
static const unsigned char *next_binary(const unsigned char *bytes, size_t size, size_t *at,
                                        entry *found) {
    if (size < *at + sizeof *found) {
        return NULL;
    }
    memcpy(found, bytes + *at, sizeof *found);
    const size_t start = *at + sizeof *found;
    if (found->length > size - start) {
        return NULL;
    }
    *at = start + found->length;
    return bytes + start;
}

// The imported binary for the kernel and constants of `wanted`, which gets the rest, or NULL.
static const unsigned char *find_binary(const cml_gl *gl, entry *wanted) {
    size_t at = sizeof(header);
    entry found;
    const unsigned char *binary = NULL;
    while ((binary = next_binary(gl->imported, gl->imported_size, &at, &found))) {
        if (found.kernel == wanted->kernel && found.constants == wanted->constants) {
            *wanted = found;
            break;
        }
    }
    return binary;
}

// Returns the size of its entry and binary, or 0 if it has none. `bytes` may be NULL.
static size_t export_program(const cml_gl *gl, entry written, unsigned char *bytes) {
    const cml_program *program = &gl->kernels[written.kernel].programs[written.constants];
    if (program->stage == CML_PROGRAM_READY) {
        GLint length = 0;
        gl->call.GetProgramiv(program->name, GL_PROGRAM_BINARY_LENGTH, &length);
        written.length = (uint32_t)length;
        if (bytes && length > 0) {
            gl->call.GetProgramBinary(program->name, length, NULL, &written.format,
                                      bytes + sizeof written);
        }
    } else {
        const unsigned char *binary = find_binary(gl, &written);
        if (bytes && binary) {
            memcpy(bytes + sizeof written, binary, written.length);
        }
    }
    if (bytes && written.length > 0) {
        memcpy(bytes, &written, sizeof written);
    }
    return written.length > 0 ? sizeof written + written.length : 0;
}

size_t cml_program_cache_export(const cml_gl *gl, unsigned char *bytes) {
    size_t size = sizeof(header);
    for (uint32_t kernel = 0; kernel < CML_KERNEL_COUNT; kernel++) {
        for (uint32_t constants = 0; constants < CML_SPECIALIZATIONS; constants++) {
            size += export_program(gl, (entry){.kernel = kernel, .constants = constants},
                                   bytes ? bytes + size : NULL);
        }
    }
    if (bytes) {
        header head = {.origin = origin_of(gl)};
        memcpy(head.magic, MAGIC, sizeof MAGIC);
        memcpy(bytes, &head, sizeof head);
        head.checksum = checksum_of(bytes, size);
        memcpy(bytes, &head, sizeof head);
    }
    return size;
}

cumulus_result cml_program_cache_import(cml_gl *gl, const unsigned char *bytes, size_t size) {
    header head;
    if (size < sizeof head || memcmp(bytes, MAGIC, sizeof MAGIC) != 0) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the bytes are not from cumulus_context_export_programs");
    }
    memcpy(&head, bytes, sizeof head);
    if (head.checksum != checksum_of(bytes, size)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the programs are damaged or cut short: their checksum is wrong");
    }
    if (head.origin != origin_of(gl)) {
        cml_inform(gl->hooks, "the imported programs are of another driver or release");
        return CUMULUS_OK;
    }
    unsigned char *copy = cml_allocate(gl->hooks, size, "the imported programs");
    if (!copy) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    cml_program_cache_forget(gl);
    gl->imported = memcpy(copy, bytes, size);
    gl->imported_size = size;
    return CUMULUS_OK;
}

void cml_program_cache_forget(cml_gl *gl) {
    if (gl->imported) {
        cml_release(gl->hooks, gl->imported, gl->imported_size);
    }
    gl->imported = NULL;
    gl->imported_size = 0;
}

// Any other format would leave an error in the host's queue. Mesa has none while its own cache is
// turned off.
static bool is_format_supported(const cml_gl *gl, uint32_t format) {
    GLint count = 0;
    gl->call.GetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    if (count < 1 || count > MOST_FORMATS) {
        return false;
    }
    GLint formats[MOST_FORMATS];
    gl->call.GetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    for (GLint i = 0; i < count; i++) {
        if ((uint32_t)formats[i] == format) {
            return true;
        }
    }
    return false;
}

bool cml_program_cache_load(const cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                            GLuint program) {
    entry wanted = {.kernel = (uint32_t)kernel->index, .constants = constants};
    const unsigned char *binary = find_binary(gl, &wanted);
    if (!binary || !is_format_supported(gl, wanted.format)) {
        return false;
    }
    gl->call.ProgramBinary(program, wanted.format, binary, (GLsizei)wanted.length);
    return true;
}

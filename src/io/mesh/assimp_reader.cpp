// Assimp's C interface keeps its latest error in a global, so loading threads need this one.
#include <cumulus/io.h>

extern "C" {
#include "io/mesh/assimp_reader.h"
#include "io/mesh/obj_text.h"
#include "io/path.h"
}

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <new>

namespace {

// With all but positions removed, a vertex that seams and creases split is one again.
const aiScene *import_positions(Assimp::Importer &importer, const char *path,
                                const char *obj_text) {
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                                aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                    aiComponent_COLORS | aiComponent_TEXCOORDS |
                                    aiComponent_BONEWEIGHTS | aiComponent_ANIMATIONS);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_RemoveComponent |
                           aiProcess_Triangulate | aiProcess_PreTransformVertices |
                           aiProcess_JoinIdenticalVertices;
    return obj_text && *obj_text
               ? importer.ReadFileFromMemory(obj_text, std::strlen(obj_text), steps, "obj")
               : importer.ReadFile(path, steps);
}

uint64_t triangles_in(const aiMesh &part) {
    uint64_t count = 0;
    for (unsigned face = 0; face < part.mNumFaces; face++) {
        count += part.mFaces[face].mNumIndices == 3 ? 1 : 0;
    }
    return count;
}

cumulus_result allocate(cml_io_location where, const aiScene &scene, cumulus_mesh_file *model) {
    unsigned long long vertices = 0;
    unsigned long long triangles = 0;
    for (unsigned i = 0; i < scene.mNumMeshes; i++) {
        const uint64_t count = triangles_in(*scene.mMeshes[i]);
        vertices += count > 0 ? scene.mMeshes[i]->mNumVertices : 0;
        triangles += count;
    }
    if (triangles == 0 || vertices == 0) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the model is empty: it has no triangles");
    }
    if (triangles > CUMULUS_MAX_MESH_TRIANGLES || vertices > CUMULUS_MAX_MESH_VERTICES) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                           "the model has %llu triangles and %llu vertices; the limits are %d and "
                           "%d",
                           triangles, vertices, CUMULUS_MAX_MESH_TRIANGLES,
                           CUMULUS_MAX_MESH_VERTICES);
    }
    model->positions = static_cast<float *>(std::calloc(3 * vertices, sizeof(float)));
    model->indices = static_cast<uint32_t *>(std::calloc(3 * triangles, sizeof(uint32_t)));
    return model->positions && model->indices ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

void append(const aiMesh &part, cumulus_mesh_file *model) {
    cumulus_mesh &mesh = model->mesh;
    for (unsigned i = 0; i < part.mNumFaces; i++) {
        const aiFace &face = part.mFaces[i];
        for (unsigned corner = 0; face.mNumIndices == 3 && corner < 3; corner++) {
            model->indices[mesh.index_count++] = mesh.vertex_count + face.mIndices[corner];
        }
    }
    for (unsigned i = 0; i < part.mNumVertices; i++, mesh.vertex_count++) {
        for (unsigned axis = 0; axis < 3; axis++) {
            model->positions[size_t{3} * mesh.vertex_count + axis] = part.mVertices[i][axis];
        }
    }
}

cumulus_result read_model(cml_io_location where, cumulus_mesh_file *model) {
    char *text = nullptr;
    const cumulus_result read =
        cml_io_has_extension(where.path, ".obj") ? cml_io_read_obj_text(where, &text) : CUMULUS_OK;
    const std::unique_ptr<char, void (*)(void *)> obj_text(text, std::free);
    CML_IO_TRY(read);
    Assimp::Importer importer;
    const aiScene *scene = import_positions(importer, where.path, obj_text.get());
    if (!scene) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "Assimp cannot read it as a model: %.400s",
                           importer.GetErrorString());
    }
    const cumulus_result result = allocate(where, *scene, model);
    for (unsigned i = 0; result == CUMULUS_OK && i < scene->mNumMeshes; i++) {
        if (triangles_in(*scene->mMeshes[i]) > 0) {
            append(*scene->mMeshes[i], model);
        }
    }
    return result;
}

} // namespace

cumulus_result cml_io_read_model(cml_io_location where, cumulus_mesh_file *model) {
    try {
        return read_model(where, model);
    } catch (const std::bad_alloc &) {
        return CML_IO_FAIL_MEMORY(where);
    } catch (const std::exception &failure) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "Assimp cannot read it as a model: %.400s",
                           failure.what());
    }
}

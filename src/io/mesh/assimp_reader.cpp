// Assimp's C interface keeps its latest error in a global, so loading threads need the C++ one.
#include "io/exceptions.hpp"

extern "C" {
#include "io/mesh/assimp_reader.h"

#include "io/path.h"
}

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <cmath>
#include <cstdlib>
#include <cstring>

#include <memory>

#include <vector>

namespace {

// Opens the files that a model names, such as a glTF's buffers, and remembers why one would not.
struct CheckedFiles : Assimp::IOSystem {
    Assimp::DefaultIOSystem files;
    cumulus_io_error error = {""};

    Assimp::IOStream *Open(const char *path, const char *mode) override {
        const bool is_unreadable = Exists(path) && cml_io_file_try({path, 0, &error}) != CUMULUS_OK;
        return is_unreadable ? nullptr : files.Open(path, mode);
    }
    void Close(Assimp::IOStream *stream) override {
        files.Close(stream);
    }
    bool Exists(const char *path) const override {
        return files.Exists(path);
    }
    char getOsSeparator() const override {
        return files.getOsSeparator();
    }
};

void renumber_meshes(aiNode &node, const std::vector<int> &numbers) { // NOLINT(misc-no-recursion)
    unsigned kept = 0;
    for (unsigned i = 0; i < node.mNumMeshes; i++) {
        if (const int number = numbers.at(node.mMeshes[i]); number >= 0) {
            node.mMeshes[kept++] = number;
        }
    }
    node.mNumMeshes = kept;
    for (unsigned i = 0; i < node.mNumChildren; i++) {
        if (node.mChildren[i]) {
            renumber_meshes(*node.mChildren[i], numbers);
        }
    }
}

// Assimp's validation would refuse the whole model for one empty mesh.
void remove_empty_meshes(aiScene &scene) {
    std::vector<int> numbers(scene.mNumMeshes, -1);
    unsigned kept = 0;
    for (unsigned i = 0; i < scene.mNumMeshes; i++) {
        if (scene.mMeshes[i] && scene.mMeshes[i]->HasFaces() && scene.mMeshes[i]->HasPositions()) {
            numbers[i] = static_cast<int>(kept);
            scene.mMeshes[kept++] = scene.mMeshes[i];
        } else {
            delete scene.mMeshes[i];
        }
    }
    scene.mNumMeshes = kept;
    renumber_meshes(*scene.mRootNode, numbers);
}

// An FBX's root has no transform of its own. Newer Assimps put the file's axes there.
void ignore_fbx_axes(aiScene &scene) {
    aiString format;
    if (scene.mMetaData && scene.mMetaData->Get("SourceAsset_Format", format) &&
        std::strstr(format.C_Str(), "FBX")) {
        scene.mRootNode->mTransformation = aiMatrix4x4();
    }
}

// Only positions are kept, so that vertices which were split at seams and creases are joined.
const aiScene *import_positions(Assimp::Importer &importer, const char *path,
                                const char *obj_text) {
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                                aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                    aiComponent_COLORS | aiComponent_TEXCOORDS |
                                    aiComponent_BONEWEIGHTS | aiComponent_ANIMATIONS);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene *read =
        obj_text && *obj_text
            ? importer.ReadFileFromMemory(obj_text, std::strlen(obj_text), 0, "obj")
            : importer.ReadFile(path, 0);
    if (read && read->mRootNode) {
        // The importer owns the scene, and offers no hook between reading and post-processing.
        remove_empty_meshes(*const_cast<aiScene *>(read));
        ignore_fbx_axes(*const_cast<aiScene *>(read));
    }
    if (!read || !read->HasMeshes()) {
        return read;
    }
    return importer.ApplyPostProcessing(
        aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
        aiProcess_PreTransformVertices | aiProcess_JoinIdenticalVertices);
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
    cumulus_mesh_init(&model->mesh, sizeof model->mesh);
    model->mesh.positions = model->positions =
        static_cast<float *>(std::calloc(3 * vertices, sizeof(float)));
    model->mesh.indices = model->indices =
        static_cast<uint32_t *>(std::calloc(3 * triangles, sizeof(uint32_t)));
    return model->positions && model->indices ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

void append(cml_io_location where, const aiMesh &part, cumulus_mesh_file *model) {
    cumulus_mesh &mesh = model->mesh;
    for (unsigned i = 0; i < part.mNumFaces; i++) {
        const aiFace &face = part.mFaces[i];
        for (unsigned corner = 0; face.mNumIndices == 3 && corner < 3; corner++) {
            model->indices[mesh.index_count++] = mesh.vertex_count + face.mIndices[corner];
        }
    }
    for (unsigned i = 0; i < part.mNumVertices; i++, mesh.vertex_count++) {
        for (unsigned axis = 0; axis < 3; axis++) {
            const float value = part.mVertices[i][axis];
            if (!std::isfinite(value)) {
                throw cml_io::Failure{CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                                                  "a vertex of the model is %s",
                                                  std::isnan(value) ? "NaN" : "infinite")};
            }
            model->positions[size_t{3} * mesh.vertex_count + axis] = value;
        }
    }
}

cumulus_result read_model(cml_io_file *file, cumulus_mesh_file *model) {
    const cml_io_location where = file->where;
    char *text = nullptr;
    const cumulus_result read =
        cml_io_has_extension(where.path, ".obj") ? cml_io_read_obj_text(file, &text) : CUMULUS_OK;
    const std::unique_ptr<char, void (*)(void *)> obj_text(text, std::free);
    CML_IO_TRY(read);
    Assimp::Importer importer;
    auto *files = new CheckedFiles;
    importer.SetIOHandler(files); // it takes ownership
    const aiScene *scene = import_positions(importer, where.path, obj_text.get());
    if (!scene) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "Assimp cannot read it as a model: %.400s",
                           *files->error.message ? files->error.message
                                                 : importer.GetErrorString());
    }
    const cumulus_result result = allocate(where, *scene, model);
    for (unsigned i = 0; result == CUMULUS_OK && i < scene->mNumMeshes; i++) {
        if (triangles_in(*scene->mMeshes[i]) > 0) {
            append(where, *scene->mMeshes[i], model);
        }
    }
    return result;
}

} // namespace

cumulus_result cml_io_read_model(cml_io_file *file, cumulus_mesh_file *model) {
    return cml_io::guarded(file->where, "Assimp cannot read it as a model",
                           [&] { cml_io::require(read_model(file, model)); });
}

#include <openvdb/openvdb.h>

#include <cumulus/io.h>

#include <check.h>

#include <algorithm>
#include <sstream>

extern "C" {
#include "openvdb_writer.h"
#include "support/cleanup.h"
}

namespace {

struct Writer : openvdb::io::Archive {
    using Archive::write;
};

// Grids come from OpenVDB's registry, since compiling their constructors takes long.
template <typename Grid> openvdb::GridBase::Ptr build(const openvdb_grid &recipe) {
    using Value = typename Grid::ValueType;
    const auto grid =
        std::static_pointer_cast<Grid>(openvdb::GridBase::createGrid(Grid::gridType()));
    grid->tree().root().setBackground(Value(recipe.background), false);
    for (int i = 0; i < recipe.cube_count; i++) {
        const nanovdb_cube &cube = recipe.cubes[i];
        const openvdb::Coord corner(cube.corner);
        grid->tree().root().fill(openvdb::CoordBBox::createCube(corner, std::abs(cube.side)),
                                 Value(cube.value), cube.side > 0);
    }
    return grid;
}

openvdb::GridBase::Ptr build(const openvdb_grid &recipe, const openvdb::GridPtrVec &before) {
    switch (recipe.type) {
    case OPENVDB_DOUBLES:
        return build<openvdb::DoubleGrid>(recipe);
    case OPENVDB_VECTORS:
        return openvdb::GridBase::createGrid("Tree_vec3s_5_4_3");
    case OPENVDB_POINTS:
        return openvdb::GridBase::createGrid("Tree_ptdataidx32_5_4_3");
    case OPENVDB_INSTANCE:
        return before.back()->copyGrid();
    default:
        return build<openvdb::FloatGrid>(recipe);
    }
}

// OpenVDB chooses the simplest kind of map that will do.
openvdb::math::Transform::Ptr transform_of(const openvdb_grid &recipe) {
    using openvdb::math::Transform;
    if (recipe.type == OPENVDB_FRUSTUM) {
        return Transform::createFrustumTransform({{0, 0, 0}, {9, 9, 9}}, 0.5, 2.0);
    }
    return recipe.world_from_index
               ? Transform::createLinearTransform(openvdb::Mat4d(recipe.world_from_index))
               : Transform::createLinearTransform();
}

} // namespace

bytes openvdb_write(const openvdb_grid *grids, int count, unsigned compression, bool as_stream) {
    openvdb::initialize();
    openvdb::GridPtrVec built;
    for (int i = 0; i < count; i++) {
        const openvdb::GridBase::Ptr grid = build(grids[i], built);
        grid->setName(grids[i].name);
        grid->setTransform(transform_of(grids[i]));
        grid->setSaveFloatAsHalf(grids[i].type == OPENVDB_HALVES);
        if (grids[i].type == OPENVDB_LEVEL_SET) {
            grid->setGridClass(openvdb::GRID_LEVEL_SET);
        }
        if (grids[i].type == OPENVDB_FOG) {
            grid->setGridClass(openvdb::GRID_FOG_VOLUME);
        }
        built.push_back(grid);
    }
    Writer writer;
    writer.setCompression(compression);
    std::ostringstream stream;
    writer.write(stream, built, !as_stream);
    const std::string file = stream.str();
    auto *data = static_cast<unsigned char *>(scratch(file.size(), 1));
    std::copy(file.begin(), file.end(), data);
    return {data, file.size()};
}

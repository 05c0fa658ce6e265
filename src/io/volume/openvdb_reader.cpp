// OpenVDB reads each transform and tree. Only the list of grids is read here: openvdb::io::File
// allocates whatever a damaged name claims, prints warnings, and refuses a whole file for one grid
// of a type that it does not know.
#include "io/volume/file_cursor.hpp"

#include <blosc.h>
#include <openvdb/openvdb.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <istream>

namespace cml_io {
namespace {

// 222 is the first with a compression flag for each grid. Later ones changed no float grid.
constexpr uint32_t oldest_version = 222;
constexpr uint32_t newest_version = 225;

struct Listing {
    GridEntry entry;
    std::string unique_name;
    std::string parent; // the unique name of the grid whose tree it shares, if it is an instance
    std::string tree_type;
    bool is_stored_as_half;
    uint32_t compression;
    uint64_t transform_offset; // the tree follows the transform
};

std::string take_string(FileCursor &cursor) {
    return cursor.take_string(cursor.take<uint32_t>());
}

// The stream that OpenVDB reads from. It throws at the end of the file, and checks what OpenVDB
// does not: the 64-bit size that comes before each compressed block, and is negative for a plain
// one.
class CheckedStream : std::streambuf, public std::istream {
  public:
    CheckedStream(FileCursor &cursor, uint32_t compression, bool is_float)
        : std::istream(this), cursor_(cursor), compression_(compression), is_float_(is_float) {
        exceptions(badbit | failbit);
        openvdb::io::setCurrentVersion(*this);
        openvdb::io::setDataCompression(*this, compression);
    }

    int64_t block_size = 0; // the last value read, if it had 64 bits

  private:
    std::streamsize xsgetn(char *bytes, std::streamsize size) override {
        using namespace openvdb::io;
        cursor_.read(bytes, size);
        size_t unpacked = 0;
        if ((compression_ & COMPRESS_BLOSC) && size > 0 && size == block_size &&
            blosc_cbuffer_validate(bytes, size, &unpacked) != 0) {
            fail_as_corrupt(cursor_.file.where, "a node's values have the wrong size");
        }
        const bool is_block = size == block_size || -size == block_size;
        block_size = 0;
        if (size == sizeof block_size && !is_block) {
            std::memcpy(&block_size, bytes, size);
        }
        // In a tree of doubles it could be a value, so there a false size shows only when it fails.
        if ((compression_ & (COMPRESS_ZIP | COMPRESS_BLOSC)) && is_float_ && block_size > 0) {
            cursor_.expect(block_size);
        }
        return size;
    }

    FileCursor &cursor_;
    uint32_t compression_;
    bool is_float_;
};

openvdb::math::Transform read_transform(FileCursor &cursor) {
    FileCursor ahead = cursor;
    ahead.expect(ahead.take<uint32_t>()); // the length of its type's name
    CheckedStream stream(cursor, 0, false);
    openvdb::math::Transform transform;
    transform.read(stream);
    return transform;
}

openvdb::GridBase::Ptr read_tree(FileCursor &cursor, const Listing &listing) {
    if (FileCursor(cursor).take<int32_t>() != 1) { // the buffer count; OpenVDB would only print
        fail_as_corrupt(cursor.file.where, "a tree does not start where the header says");
    }
    CheckedStream stream(cursor, listing.compression, listing.entry.type == "float");
    // A tree frees its nodes in parallel, which must not start threads in the host.
    openvdb::GridBase::Ptr created = openvdb::GridBase::createGrid(listing.tree_type);
    openvdb::GridBase *pointer = created.get();
    openvdb::GridBase::Ptr grid(pointer, [owner = std::move(created)](auto *) mutable {
        tbb::task_arena(1).execute([&] { owner.reset(); });
    });
    grid->setSaveFloatAsHalf(listing.is_stored_as_half);
    try {
        grid->readTopology(stream);
        grid->readBuffers(stream);
    } catch (const std::bad_alloc &) {
        cursor.expect(std::max<int64_t>(stream.block_size, 0)); // a false size is no lack of memory
        throw;
    }
    return grid;
}

template <typename Tree> void visit_active(const Tree &tree, const Visit &visit) {
    const auto index_of = [](const openvdb::Coord &at) { return Index{at[0], at[1], at[2]}; };
    auto tile = tree.cbeginValueOn();
    for (tile.setMaxDepth(tile.getLeafDepth() - 1); tile; ++tile) {
        visit(index_of(tile.getCoord()), tile.getBoundingBox().dim()[0], static_cast<float>(*tile));
    }
    for (auto leaf = tree.cbeginLeaf(); leaf; ++leaf) {
        for (auto voxel = leaf->cbeginValueOn(); voxel; ++voxel) {
            visit(index_of(voxel.getCoord()), 1, static_cast<float>(*voxel));
        }
    }
}

template <typename Grid> SparseGrid read_scalars(FileCursor &cursor, const Listing &listing) {
    FileCursor root{cursor.file,
                    cursor.offset + sizeof(int32_t) + sizeof(typename Grid::ValueType)};
    const auto tiles_and_children = root.take<std::array<uint32_t, 2>>();
    const auto grid = std::static_pointer_cast<const Grid>(read_tree(cursor, listing));
    // OpenVDB would lose one of two nodes at the same position, and give its values to the next.
    uint64_t count = 0;
    for (auto node = grid->tree().root().cbeginChildAll(); node; ++node, ++count) {
        if ((node.getCoord() & (Grid::TreeType::RootNodeType::getChildDim() - 1)) !=
            openvdb::Coord()) {
            fail_as_corrupt(cursor.file.where, "a node is not at a multiple of its size");
        }
    }
    if (count != uint64_t{tiles_and_children[0]} + tiles_and_children[1]) {
        fail_as_corrupt(cursor.file.where, "two nodes cover the same voxels");
    }
    return {{}, static_cast<float>(grid->background()), [grid](const Visit &visit) {
                visit_active(grid->tree(), visit);
            }};
}

// `owner` has the tree, and is `listing` itself unless that is an instance.
SparseGrid load(const cml_io_file &file, const Listing &listing, const Listing &owner) {
    if (!owner.parent.empty() || owner.tree_type != listing.tree_type) {
        fail_as_corrupt(file.where, "a grid shares the tree of one that is not there");
    }
    FileCursor cursor{file, listing.transform_offset};
    const auto map = read_transform(cursor).baseMap();
    if (!map->isLinear()) {
        throw Failure{CML_IO_FAIL(file.where, CUMULUS_ERROR_UNSUPPORTED,
                                  "grid \"%.80s\" has a %s transform, which is not affine; "
                                  "resample it to a plain grid",
                                  listing.entry.name.c_str(), map->type().c_str())};
    }
    cursor.offset = owner.transform_offset;
    read_transform(cursor);
    SparseGrid grid = owner.entry.type == "double"
                          ? read_scalars<openvdb::DoubleGrid>(cursor, owner)
                          : read_scalars<openvdb::FloatGrid>(cursor, owner);
    for (int column = 0; column < 4; column++) {
        const openvdb::Vec3d axis(column == 0, column == 1, column == 2);
        const openvdb::Vec3d mapped = column < 3 ? map->applyJacobian(axis) : map->applyMap(axis);
        grid.transform[column] = {mapped[0], mapped[1], mapped[2]};
    }
    return grid;
}

void read_metadata(FileCursor &cursor, GridEntry &entry) {
    using Corner = std::array<int32_t, 3>;
    for (auto count = cursor.take<uint32_t>(); count > 0; count--) {
        const std::string key = take_string(cursor);
        take_string(cursor); // its type
        const auto size = cursor.take<uint32_t>();
        if (key == "class") {
            const auto grid_class = openvdb::GridBase::stringToGridClass(cursor.take_string(size));
            entry.is_level_set = grid_class == openvdb::GRID_LEVEL_SET;
            entry.is_fog = grid_class == openvdb::GRID_FOG_VOLUME;
        } else if ((key == "file_bbox_min" || key == "file_bbox_max") && size == sizeof(Corner)) {
            const auto corner = cursor.take<Corner>();
            (key == "file_bbox_min" ? entry.first : entry.last) = {corner[0], corner[1], corner[2]};
        } else {
            cursor.skip(size);
        }
    }
}

// Leaves the cursor at the next grid, or else returns false. A file that was written as a stream
// has no offsets, so a tree must be read to be skipped, and a point tree or an unknown one cannot
// be.
bool read_listing(FileCursor &cursor, bool has_offsets, Listing &grid) {
    grid.unique_name = take_string(cursor);
    grid.entry.name = grid.unique_name.substr(0, grid.unique_name.find('\x1e')); // before a number
    const std::string type = take_string(cursor); // such as Tree_float_5_4_3_HalfFloat
    grid.tree_type = type.substr(0, type.rfind("_HalfFloat"));
    grid.is_stored_as_half = grid.tree_type != type;
    const size_t start = type.find('_') + 1;
    grid.entry.type = type.substr(start, type.rfind("_5_4_3") - start);
    grid.parent = take_string(cursor);
    const uint64_t end = cursor.take<std::array<uint64_t, 3>>()[2];
    grid.compression = cursor.take<uint32_t>();
    read_metadata(cursor, grid.entry);
    grid.transform_offset = cursor.offset;
    if (has_offsets) {
        if (end < cursor.offset) {
            fail_as_corrupt(cursor.file.where, "a grid ends before it starts");
        }
        cursor.skip(end - cursor.offset);
        return true;
    }
    if (!openvdb::GridBase::isRegistered(grid.tree_type) || grid.entry.type == "ptdataidx32") {
        return false;
    }
    read_transform(cursor);
    if (grid.parent.empty()) {
        read_tree(cursor, grid);
    }
    return true;
}

// Returns whether the file has the offsets of its grids.
bool read_header(FileCursor &cursor) {
    constexpr uint64_t uuid_size = 36;
    if (cursor.take<int64_t>() != openvdb::OPENVDB_MAGIC) {
        throw Failure{CML_IO_FAIL(cursor.file.where, CUMULUS_ERROR_FILE,
                                  "this is not an OpenVDB file: it does not start with \" BDV\"")};
    }
    const uint32_t version = cursor.take<std::array<uint32_t, 3>>()[0]; // then the writer's own
    if (version < oldest_version || version > newest_version) {
        throw Failure{
            CML_IO_FAIL(cursor.file.where, CUMULUS_ERROR_UNSUPPORTED,
                        "the file has OpenVDB format version %u; this release reads %u to %u",
                        version, oldest_version, newest_version)};
    }
    const bool has_offsets = cursor.take<uint8_t>() != 0;
    cursor.skip(uuid_size);
    GridEntry unused;
    read_metadata(cursor, unused);
    return has_offsets;
}

std::vector<GridEntry> list_grids(const cml_io_file &file) {
    openvdb::initialize();
    FileCursor cursor{file, 0};
    const bool has_offsets = read_header(cursor);
    std::vector<Listing> listings;
    std::vector<GridEntry> entries;
    for (auto count = cursor.take<uint32_t>(); count > 0; count--) {
        const bool has_next = read_listing(cursor, has_offsets, listings.emplace_back());
        const Listing &grid = listings.back();
        entries.push_back(grid.entry);
        if (grid.tree_type == "Tree_float_5_4_3" || grid.tree_type == "Tree_double_5_4_3") {
            const auto owner = std::find_if(listings.begin(), listings.end() - 1, [&](auto &other) {
                return !grid.parent.empty() && other.unique_name == grid.parent;
            });
            entries.back().load = [&file, grid, owner = *owner] { return load(file, grid, owner); };
        }
        if (!has_next) {
            entries.back().hides_others = count > 1;
            break;
        }
    }
    return entries;
}

} // namespace
} // namespace cml_io

cumulus_result cml_io_read_openvdb(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                                   cumulus_grid_file *dense) {
    return cml_io::read_sparse_file(*file, cml_io::list_grids, desc->grid, *dense);
}

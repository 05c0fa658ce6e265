// A tree is a root and nodes of 32, 16 and 8 slots a side. The file has all the masks and tiles,
// depth first, and then the values of each leaf. OpenVDB decodes every array; we only walk, since
// its own trees leak their nodes when a read fails.
#include "io/volume/openvdb_tree.hpp"

#include <openvdb/io/Compression.h>
#include <openvdb/util/NodeMasks.h>

#include <istream>
#include <memory>
#include <set>

namespace cml_io {
namespace {

enum : unsigned { UPPER_BITS = 5, LOWER_BITS = 4, LEAF_BITS = 3 }; // of a slot, on each axis

using LeafMask = openvdb::util::NodeMask<LEAF_BITS>;

struct Tile {
    Index corner;
    int64_t side;
    float value;
};

struct Leaf {
    Index corner;
    LeafMask active;
};

struct Tree {
    std::vector<Tile> tiles;
    std::vector<Leaf> leaves;
    std::vector<float> voxels; // the active ones, leaf by leaf
};

// Z runs fastest.
Index corner_of(const Index &parent, unsigned bits, uint32_t slot, int64_t side) {
    const uint32_t last = (1U << bits) - 1;
    return {parent[0] + (slot >> 2 * bits) * side, parent[1] + (slot >> bits & last) * side,
            parent[2] + (slot & last) * side};
}

void walk(const Tree &tree, const Visit &visit) {
    for (const Tile &tile : tree.tiles) {
        visit(tile.corner, tile.side, tile.value);
    }
    auto voxel = tree.voxels.begin();
    for (const Leaf &leaf : tree.leaves) {
        for (auto slot = leaf.active.beginOn(); slot; ++slot) {
            visit(corner_of(leaf.corner, LEAF_BITS, slot.pos(), 1), 1, *voxel++);
        }
    }
}

template <typename Value> class TreeReader {
  public:
    TreeReader(FileCursor &cursor, TreeEncoding encoding)
        : cursor_(cursor), stream_(&cursor), compression_(encoding.compression),
          is_half_(encoding.is_stored_as_half) {
        stream_.exceptions(std::ios::badbit | std::ios::failbit);
        openvdb::io::setCurrentVersion(stream_);
        openvdb::io::setDataCompression(stream_, encoding.compression);
    }

    SparseGrid read() {
        if (cursor_.take<int32_t>() != 1) {
            refuse_as_corrupt(cursor_.where(), "a tree does not start where the header says");
        }
        const auto background = static_cast<float>(cursor_.take<Value>());
        root();
        for (Leaf &leaf : tree_->leaves) {
            leaf.active.load(stream_);
            decode(leaf.active);
            for (auto slot = leaf.active.beginOn(); slot; ++slot) {
                tree_->voxels.push_back(static_cast<float>(values_[slot.pos()]));
            }
        }
        return {{}, background, [tree = tree_](const Visit &visit) { walk(*tree, visit); }};
    }

  private:
    // Nodes that overlapped would let a small file fill the same cells again and again.
    Index take_corner(int64_t side) {
        const auto stored = cursor_.take<std::array<int32_t, 3>>();
        const Index corner = {stored[0], stored[1], stored[2]};
        if (corner[0] % side != 0 || corner[1] % side != 0 || corner[2] % side != 0) {
            refuse_as_corrupt(cursor_.where(), "a node is not at a multiple of its size");
        }
        if (!root_corners_.insert(corner).second) {
            refuse_as_corrupt(cursor_.where(), "two nodes cover the same voxels");
        }
        return corner;
    }

    // OpenVDB takes the size of a compressed array on trust, so we look ahead at it.
    template <typename Mask> void check_array(const Mask &active) {
        using namespace openvdb::io;
        const auto layout = cursor_.take<int8_t>();
        const bool has_one =
            layout == NO_MASK_AND_ONE_INACTIVE_VAL || layout == MASK_AND_ONE_INACTIVE_VAL;
        const bool has_two = layout == MASK_AND_TWO_INACTIVE_VALS;
        const bool has_mask =
            layout >= MASK_AND_NO_INACTIVE_VALS && layout <= MASK_AND_TWO_INACTIVE_VALS;
        cursor_.skip((has_one + 2 * has_two) * sizeof(Value) + (has_mask ? Mask::memUsage() : 0));
        const bool has_all =
            !(compression_ & COMPRESS_ACTIVE_MASK) || layout == NO_MASK_AND_ALL_VALS;
        const int64_t count = has_all ? Mask::SIZE : active.countOn();
        if (is_half_ && count == 0) {
            return;
        }
        const int64_t plain_size = count * (is_half_ ? 2 : int64_t{sizeof(Value)});
        const auto size = cursor_.take<int64_t>(); // negative if it was left as it is
        bool is_sound = size > 0 || size == -plain_size;
        if (size > 0) {
            cursor_.expect(size);
        }
        if (size > 0 && (compression_ & COMPRESS_BLOSC)) {
            using BloscHeader = std::array<uint32_t, 4>; // it ends with the size
            is_sound =
                size >= int64_t{sizeof(BloscHeader)} && cursor_.take<BloscHeader>()[3] == size;
        }
        if (!is_sound) {
            refuse_as_corrupt(cursor_.where(), "a node's values have the wrong size");
        }
    }

    template <typename Mask> void decode(const Mask &active) {
        if (compression_ & (openvdb::io::COMPRESS_ZIP | openvdb::io::COMPRESS_BLOSC)) {
            const uint64_t start = cursor_.offset();
            check_array(active);
            cursor_.seek(start);
        }
        values_.resize(Mask::SIZE);
        openvdb::io::readCompressedValues(stream_, values_.data(), Mask::SIZE, active, is_half_);
    }

    void root() {
        constexpr int64_t side = int64_t{1} << (UPPER_BITS + LOWER_BITS + LEAF_BITS);
        const auto tiles = cursor_.take<uint32_t>();
        const auto children = cursor_.take<uint32_t>();
        for (uint32_t i = 0; i < tiles; i++) {
            const Index corner = take_corner(side);
            const auto value = static_cast<float>(cursor_.take<Value>());
            if (cursor_.take<uint8_t>() != 0) {
                tree_->tiles.push_back({corner, side, value});
            }
        }
        for (uint32_t i = 0; i < children; i++) {
            internal<UPPER_BITS>(take_corner(side), side >> UPPER_BITS);
        }
    }

    template <unsigned bits> void internal(const Index &corner, int64_t slot_side) {
        openvdb::util::NodeMask<bits> children;
        openvdb::util::NodeMask<bits> active;
        children.load(stream_);
        active.load(stream_);
        decode(active);
        for (auto slot = active.beginOn(); slot; ++slot) {
            tree_->tiles.push_back({corner_of(corner, bits, slot.pos(), slot_side), slot_side,
                                    static_cast<float>(values_[slot.pos()])});
        }
        for (auto slot = children.beginOn(); slot; ++slot) {
            const Index child = corner_of(corner, bits, slot.pos(), slot_side);
            if constexpr (bits == UPPER_BITS) {
                internal<LOWER_BITS>(child, slot_side >> LOWER_BITS);
            } else {
                tree_->leaves.push_back({child, {}});
                tree_->leaves.back().active.load(stream_);
            }
        }
    }

    FileCursor &cursor_;
    std::istream stream_;
    uint32_t compression_;
    bool is_half_;
    std::set<Index> root_corners_;
    std::vector<Value> values_;
    std::shared_ptr<Tree> tree_ = std::make_shared<Tree>();
};

} // namespace

SparseGrid read_openvdb_tree(FileCursor &cursor, TreeEncoding encoding) {
    return encoding.is_double ? TreeReader<double>(cursor, encoding).read()
                              : TreeReader<float>(cursor, encoding).read();
}

} // namespace cml_io

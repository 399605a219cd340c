// A YAML document as a tree, with bounds on its nesting and on what its aliases expand to.
#ifndef IO_SCENE_TREE_H
#define IO_SCENE_TREE_H

#include "io/files.h"

#define LARGEST_SCENE_BYTES (16 * MEBIBYTE) // of its file, and of its texts once aliases are expanded

enum {
    LONGEST_TEXT_BYTES = PATH_BYTES - 1
};

typedef enum node_kind {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP, // its children are keys and values in turn
} node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    uint32_t line;
    uint32_t count;    // of children
    uint32_t weight;   // the nodes in it once aliases are expanded, itself included
    uint32_t bytes;    // of its texts, likewise
    uint32_t height;   // the levels below it, likewise
    const char *text;  // empty unless a scalar
    const node *first; // child; an alias shares its anchor's children
    const node *next;  // sibling
    node *older;       // the node made before it, for releasing
};

typedef struct tree {
    const char *path;
    const wlk_allocator *allocator;
    const node *root; // null for an empty document
    node *newest;
    uint32_t weight, bytes; // of all that it holds
} tree;

// Parses `text` into a tree whose path and allocator are set. Release the tree even after a failure.
wlk_status wlk_io_tree_parse(tree *document, const buffer *text);
void wlk_io_tree_release(tree *document);

// Parses one more item for a list at the document's top, within the same bounds. It has no parent and no lines.
wlk_status wlk_io_tree_parse_item(tree *document, const char *text, node **item);

// Replaces `count` siblings by copies that no alias shares, so that more may follow `last`.
wlk_status wlk_io_tree_unshare(tree *document, const node **first, uint32_t count, node **last);

// Releases the nodes that were made since the tree was as `before`.
void wlk_io_tree_undo(tree *document, const tree *before);

// For a tree that is not from its path, so that no message points there.
void wlk_io_tree_forget_lines(tree *document);

// Puts "path:line: " before the message of a failure, if the node has a line.
wlk_status wlk_io_tree_blame(const tree *document, const node *at, wlk_status status);

typedef wlk_status entry_visitor(void *context, const node *key, const node *value);

// Visits a map's entries, those merged in with "<<" first. A key may come only once.
wlk_status wlk_io_tree_visit(const tree *document, const node *map, entry_visitor *visit, void *context);

#endif

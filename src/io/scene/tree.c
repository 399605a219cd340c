#include "io/scene/tree.h"

#include "io/arguments.h"

#include <string.h>
#include <yaml.h>

enum {
    DEEPEST = 32,
    MOST_NODES = 1000000,
    MOST_ANCHORS = 256,
    ANCHOR_BYTES = 64,
    ITEM_DEPTH = 2, // under the document and its list
};

typedef struct anchor {
    char name[ANCHOR_BYTES];
    const node *target;
} anchor;

typedef struct open_node {
    node *parent, *last_child;
} open_node;

typedef struct builder {
    tree *document;
    open_node stack[DEEPEST];
    uint32_t depth;
    node *root;
    anchor anchors[MOST_ANCHORS];
    uint32_t anchor_count;
} builder;

static wlk_status make_node(tree *document, node_kind kind, const char *text, node **made) {
    const size_t bytes = strlen(text) + 1;
    *made = wlk_allocate(document->allocator, 1, sizeof(node) + bytes);
    if (!*made) {
        return WLK_OUT_OF_MEMORY;
    }
    **made = (node){.kind = kind,
                    .weight = 1,
                    .bytes = (uint32_t)bytes - 1,
                    .text = memcpy(*made + 1, text, bytes),
                    .older = document->newest};
    document->newest = *made;
    return WLK_OK;
}

static wlk_status check_bounds(const builder *build, uint32_t height) {
    if (build->depth + height >= DEEPEST) {
        return wlk_fail(WLK_TOO_LARGE, "the scene nests more than %d deep", DEEPEST - 1);
    }
    if (build->document->bytes > LARGEST_SCENE_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "the scene has over %zu MiB of text, counting what aliases repeat",
                        LARGEST_SCENE_BYTES / MEBIBYTE);
    }
    if (build->document->weight > MOST_NODES) {
        return wlk_fail(WLK_TOO_LARGE, "the scene has over %d values, counting those that aliases repeat", MOST_NODES);
    }
    return WLK_OK;
}

// What a stray "---" leaves.
static bool is_blank(const node *document) {
    return document->kind == NODE_SCALAR && !document->text[0];
}

// Gives a finished node to its parent.
static wlk_status attach(builder *build, node *child) {
    if (build->depth == 0) {
        if (build->root && !is_blank(build->root) && !is_blank(child)) {
            return wlk_fail(WLK_BAD_FORMAT, "a second document ends here; a scene is one");
        }
        build->root = build->root && is_blank(child) ? build->root : child;
        return WLK_OK;
    }
    open_node *open = &build->stack[build->depth - 1];
    *(open->last_child ? &open->last_child->next : &open->parent->first) = child;
    open->last_child = child;
    open->parent->count++;
    open->parent->weight += child->weight;
    open->parent->bytes += child->bytes;
    open->parent->height = child->height >= open->parent->height ? child->height + 1 : open->parent->height;
    return WLK_OK;
}

static wlk_status name_node(builder *build, const yaml_char_t *name, const node *target) {
    if (!name) {
        return WLK_OK;
    }
    if (build->anchor_count == MOST_ANCHORS || strlen((const char *)name) >= ANCHOR_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "a scene may have %d anchors, of up to %d letters", MOST_ANCHORS,
                        ANCHOR_BYTES - 1);
    }
    anchor *added = &build->anchors[build->anchor_count++];
    (void)snprintf(added->name, sizeof added->name, "%s", (const char *)name);
    added->target = target;
    return WLK_OK;
}

static const node *find_anchor(const builder *build, const char *name) {
    for (uint32_t i = build->anchor_count; i-- > 0;) {
        if (strcmp(build->anchors[i].name, name) == 0) {
            return build->anchors[i].target;
        }
    }
    return NULL;
}

static bool is_open(const builder *build, const node *target) {
    for (uint32_t i = 0; i < build->depth; i++) {
        if (build->stack[i].parent == target) {
            return true;
        }
    }
    return false;
}

static wlk_status make_twin(tree *document, const node *target, node **twin) {
    TRY(make_node(document, target->kind, "", twin));
    node *older = (*twin)->older;
    **twin = *target;
    (*twin)->next = NULL;
    (*twin)->older = older;
    return WLK_OK;
}

static wlk_status add_alias(builder *build, const char *name) {
    const node *target = find_anchor(build, name);
    if (!target || is_open(build, target)) {
        return wlk_fail(WLK_BAD_FORMAT, "*%.64s must come after the whole of its anchor, &%.64s", name, name);
    }
    build->document->weight += target->weight;
    build->document->bytes += target->bytes;
    TRY(check_bounds(build, target->height));
    node *twin = NULL;
    TRY(make_twin(build->document, target, &twin));
    return attach(build, twin);
}

static wlk_status count_text(tree *document, const char *text, size_t bytes) {
    if (bytes > LONGEST_TEXT_BYTES) {
        return wlk_fail(WLK_TOO_LARGE, "a text has %zu bytes: keep each to %d", bytes, LONGEST_TEXT_BYTES);
    }
    document->bytes += (uint32_t)bytes;
    return strlen(text) == bytes ? WLK_OK : wlk_fail(WLK_BAD_FORMAT, "a text has a zero byte after \"%.64s\"", text);
}

static wlk_status add_node(builder *build, node_kind kind, const yaml_event_t *event, const yaml_char_t *name) {
    const char *text = kind == NODE_SCALAR ? (const char *)event->data.scalar.value : "";
    TRY(count_text(build->document, text, kind == NODE_SCALAR ? event->data.scalar.length : 0));
    build->document->weight++;
    TRY(check_bounds(build, 0));
    node *made = NULL;
    TRY(make_node(build->document, kind, text, &made));
    made->line = (uint32_t)event->start_mark.line + 1;
    TRY(name_node(build, name, made));
    if (kind == NODE_SCALAR) {
        return attach(build, made);
    }
    build->stack[build->depth++] = (open_node){.parent = made};
    return WLK_OK;
}

static wlk_status take_event(builder *build, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_node(build, NODE_SCALAR, event, event->data.scalar.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return add_node(build, NODE_LIST, event, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return add_node(build, NODE_MAP, event, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return build->depth > 0 ? attach(build, build->stack[--build->depth].parent) : WLK_OK;
    case YAML_ALIAS_EVENT:
        return add_alias(build, (const char *)event->data.alias.anchor);
    default:
        return WLK_OK;
    }
}

static wlk_status blame_line(const tree *document, size_t line, wlk_status status) {
    if (status != WLK_OK && line > 0) {
        wlk_fail(status, "%s:%zu: %s", document->path, line, wlk_error_message());
    }
    return status;
}

static size_t line_at(const buffer *text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text->length; i++) {
        line += text->bytes[i] == '\n';
    }
    return line;
}

static size_t line_of_problem(const yaml_parser_t *parser, const buffer *text) {
    return parser->error == YAML_READER_ERROR ? line_at(text, parser->problem_offset) : parser->problem_mark.line + 1;
}

// libyaml compares each with all before it, and copies its prefix for each use, before Welkin sees any of them.
static wlk_status refuse_tag_directives(const tree *document, const buffer *text) {
    static const char LINE_ENDS[] = "\n\r\x85\xA8\xA9\xBF"; // the last bytes of YAML's five, and of a byte-order mark
    for (const char *at = memchr(text->bytes, '%', text->length); at;
         at = memchr(at + 1, '%', text->length - (size_t)(at + 1 - text->bytes))) {
        if (strncmp(at, "%TAG", strlen("%TAG")) == 0 && (at == text->bytes || strchr(LINE_ENDS, at[-1]))) {
            return blame_line(document, line_at(text, (size_t)(at - text->bytes)),
                              wlk_fail(WLK_BAD_FORMAT, "a scene takes no %%TAG directive"));
        }
    }
    return WLK_OK;
}

static const char *mend_for(const char *text) {
    if (strstr(text, "```")) {
        return "; take out the lines of ```";
    }
    if (strncmp(text, "//", 2) == 0 || strstr(text, "\n//") || strstr(text, " // ")) {
        return "; start a comment with #, not //";
    }
    return strstr(text, "\n\t") ? "; indent with spaces, not tabs" : "";
}

static wlk_status fail_syntax(const yaml_parser_t *parser, const buffer *text) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    const char *mend = mend_for(text->bytes);
    if (parser->context) {
        return wlk_fail(WLK_BAD_FORMAT, "bad YAML: %s, %s from line %zu%s", parser->problem, parser->context,
                        parser->context_mark.line + 1, mend);
    }
    return wlk_fail(WLK_BAD_FORMAT, "bad YAML: %s%s", parser->problem, mend);
}

static wlk_status build_tree(yaml_parser_t *parser, const buffer *text, builder *build) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return blame_line(build->document, line_of_problem(parser, text), fail_syntax(parser, text));
        }
        const wlk_status status = blame_line(build->document, event.start_mark.line + 1, take_event(build, &event));
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        TRY(status);
    }
    return WLK_OK;
}

static wlk_status parse(builder *build, const buffer *text) {
    TRY(refuse_tag_directives(build->document, text));
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->length);
    const wlk_status status = build_tree(&parser, text, build);
    yaml_parser_delete(&parser);
    return status;
}

wlk_status wlk_io_tree_parse(tree *document, const buffer *text) {
    builder build = {.document = document};
    TRY(parse(&build, text));
    document->root = build.root;
    return WLK_OK;
}

static void forget_lines(tree *document, const node *kept) {
    for (node *each = document->newest; each != kept; each = each->older) {
        each->line = 0;
    }
}

void wlk_io_tree_forget_lines(tree *document) {
    forget_lines(document, NULL);
}

wlk_status wlk_io_tree_parse_item(tree *document, const char *text, node **item) {
    const tree before = *document;
    builder build = {.document = document};
    document->path = "the item";
    const wlk_status status = parse(&build, &(buffer){(char *)text, strlen(text)});
    document->path = before.path;
    forget_lines(document, before.newest);
    TRY(status);
    *item = build.root;
    return build.root ? check_bounds(&build, ITEM_DEPTH + build.root->height)
                      : wlk_fail(WLK_INVALID, "the item is empty");
}

wlk_status wlk_io_tree_unshare(tree *document, const node **first, uint32_t count, node **last) {
    const node *each = *first;
    for (const node **link = first; count-- > 0; link = &(*last)->next, each = each->next) {
        TRY(make_twin(document, each, last));
        *link = *last;
    }
    return WLK_OK;
}

void wlk_io_tree_undo(tree *document, const tree *before) {
    while (document->newest != before->newest) {
        node *older = document->newest->older;
        wlk_release(document->allocator, document->newest);
        document->newest = older;
    }
    *document = *before;
}

void wlk_io_tree_release(tree *document) {
    wlk_io_tree_undo(document, &(tree){.path = document->path, .allocator = document->allocator});
}

wlk_status wlk_io_tree_blame(const tree *document, const node *at, wlk_status status) {
    return blame_line(document, at->line, status);
}

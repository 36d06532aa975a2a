#include "world/events.h"

#include "base/sort.h"
#include "world/ends.h"
#include "world/touches.h"

/// A key is the index of a, that of b, and the number of the news.
enum { NUMBER_BITS = 24, INDEX_BITS = 20, MOST_NEWS = 1 << NUMBER_BITS };

static pair_news news_of(const cairn_world *world, cairn_event_type type,
                         const uint32_t colliders[2], uint32_t id) {
    const collider *a = &world->colliders.items[colliders[0]];
    const collider *b = &world->colliders.items[colliders[1]];
    if (a->surface.sensor || b->surface.sensor) {
        type =
            type == CAIRN_EVENT_CONTACT_BEGIN ? CAIRN_EVENT_SENSOR_ENTER : CAIRN_EVENT_SENSOR_EXIT;
    }
    const bool is_swapped = b->surface.sensor || (!a->surface.sensor && b->body < a->body);
    const collider *first = is_swapped ? b : a, *second = is_swapped ? a : b;
    return (pair_news){{body_id_of(world, first->body), body_id_of(world, second->body)},
                       {first->child, second->child},
                       type,
                       id};
}

void events_note(cairn_world *world, cairn_event_type type, const uint32_t colliders[2],
                 uint32_t id) {
    event_log *log = &world->events;
    const pair_news news = news_of(world, type, colliders, id);
    log->has_lost_news |=
        log->news.count == MOST_NEWS || !ARRAY_PUSH(&world->allocator, &log->news, news);
}

void events_set_touching(cairn_world *world, uint32_t id, bool is_touching) {
    pair *p = pair_at(world, id);
    if (p->is_touching == is_touching) return;
    p->is_touching = is_touching;
    events_note(world, is_touching ? CAIRN_EVENT_CONTACT_BEGIN : CAIRN_EVENT_CONTACT_END,
                p->colliders, id);
}

void events_note_waking(cairn_world *world, uint32_t index) {
    event_log *log = &world->events;
    log->has_lost_news |= !ARRAY_PUSH(&world->allocator, &log->woken, body_id_of(world, index));
}

void events_add(cairn_world *world, cairn_event event) {
    event.step = (uint32_t)world->step_count + 1;
    world->events.is_incomplete |= !ARRAY_PUSH(&world->allocator, &world->events.published, event);
}

static bool is_overlap(const pair_news *news) { return news->type >= CAIRN_EVENT_SENSOR_ENTER; }

/// Whether the two are about the same contact between bodies, or the same overlap.
static bool are_alike(const pair_news *x, const pair_news *y) {
    for (int side = 0; side < 2; ++side) {
        if (x->bodies[side].index != y->bodies[side].index) return false;
        if (x->bodies[side].generation != y->bodies[side].generation) return false;
    }
    return is_overlap(x) == is_overlap(y) && (!is_overlap(x) || x->children[0] == y->children[0]);
}

static bool has_one_collider(const cairn_world *world, uint32_t index) {
    return world->colliders.items[world->bodies.items[index].first_collider].next == NONE;
}

/// How many pairs now make up that contact or overlap, given that `change` more do than before.
static int count_touching(const cairn_world *world, const pair_news *news, int change) {
    if (!body_exists(world, news->bodies[0]) || !body_exists(world, news->bodies[1])) return 0;
    const uint32_t a = news->bodies[0].index, b = news->bodies[1].index;
    const bool are_simple = has_one_collider(world, a) && has_one_collider(world, b);
    if (are_simple && change == 1) return 1;
    const uint32_t own = less_crowded_of(world, a, b);
    int count = 0;
    EACH_PAIR_END(end, world, own) {
        const pair *p = pair_at(world, end_owner(end));
        if (!p->is_touching || pair_far_body(world, end) != (own == a ? b : a)) continue;
        const pair_news other = news_of(world, CAIRN_EVENT_CONTACT_BEGIN, p->colliders, NONE);
        count += are_alike(news, &other);
    }
    return count;
}

/// The news of one contact or overlap, summed.
typedef struct {
    cairn_event begin, hit, end;
    int begins, hits, ends;
} story;

static void add_to_event(const cairn_world *world, const pair_news *news, int count,
                         cairn_event *sum) {
    cairn_event event = {.type = news->type,
                         .body_a = news->bodies[0],
                         .body_b = news->bodies[1],
                         .child_a = news->children[0],
                         .child_b = news->children[1]};
    if (news->type == CAIRN_EVENT_CONTACT_BEGIN || news->type == CAIRN_EVENT_HIT) {
        touch_describe(world, pair_at(world, news->pair), &event);
    }
    const float impulse = sum->impulse + event.impulse;
    if (count == 0 || event.impulse > sum->impulse) *sum = event;
    sum->impulse = impulse;
}

static void add_to_story(const cairn_world *world, const pair_news *news, story *s) {
    if (news->type == CAIRN_EVENT_HIT) {
        add_to_event(world, news, s->hits++, &s->hit);
    } else if (news->type == CAIRN_EVENT_CONTACT_END || news->type == CAIRN_EVENT_SENSOR_EXIT) {
        add_to_event(world, news, s->ends++, &s->end);
    } else {
        add_to_event(world, news, s->begins++, &s->begin);
    }
}

/// Publishes the news of the first key with all that is like it, and strikes those keys out.
static void publish_story(cairn_world *world, uint64_t *keys, uint32_t count) {
    const pair_news *all = world->events.news.items, *first = &all[keys[0] % MOST_NEWS];
    const uint64_t bodies = keys[0] >> NUMBER_BITS;
    story s = {0};
    for (uint32_t i = 0; i < count; ++i) {
        if (keys[i] == UINT64_MAX) continue;
        if (keys[i] >> NUMBER_BITS != bodies) break;
        if (!are_alike(first, &all[keys[i] % MOST_NEWS])) continue;
        add_to_story(world, &all[keys[i] % MOST_NEWS], &s);
        keys[i] = UINT64_MAX;
    }
    const int change = s.begins - s.ends;
    const int now = s.begins + s.ends > 0 ? count_touching(world, first, change) : 0;
    if (s.begins > 0 && now == change) events_add(world, s.begin);
    if (s.hits > 0) events_add(world, s.hit);
    if (s.ends > 0 && now == 0) events_add(world, s.end);
}

static void publish_news(cairn_world *world) {
    event_log *log = &world->events;
    const uint32_t count = log->news.count;
    if (count == 0) return;
    if (!ARRAY_RESERVE(&world->allocator, &log->keys, 2 * (size_t)count)) {
        log->is_incomplete = true;
        return;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const cairn_body_id *ids = log->news.items[i].bodies;
        log->keys.items[i] =
            ((uint64_t)ids[0].index << INDEX_BITS | ids[1].index) << NUMBER_BITS | i;
    }
    uint64_t *keys = sort_keys(log->keys.items, log->keys.items + count, count, NUMBER_BITS);
    for (uint32_t i = 0; i < count; ++i) {
        if (keys[i] != UINT64_MAX) publish_story(world, &keys[i], count - i);
    }
}

void events_publish(cairn_world *world) {
    event_log *log = &world->events;
    if (!log->is_kept) log->published.count = 0;
    log->is_incomplete = (log->is_kept && log->is_incomplete) || log->has_lost_news;
    for (uint32_t i = 0; i < log->woken.count; ++i) {
        const cairn_body_id id = log->woken.items[i];
        if (!body_exists(world, id) || !body_is_awake(world, id.index)) continue;
        events_add(world, (cairn_event){.type = CAIRN_EVENT_WAKE, .body_a = id});
    }
    publish_news(world);
    log->news.count = log->woken.count = 0;
    log->is_kept = log->has_lost_news = false;
}

cairn_event_list cairn_world_get_events(const cairn_world *world) {
    const event_log *log = &world->events;
    return (cairn_event_list){log->published.items, log->published.count, log->is_incomplete};
}

void cairn_world_keep_events(cairn_world *world) { world->events.is_kept = true; }

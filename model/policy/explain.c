/* Says why paths declined a call, and what is hazardous about the choice. */
#include <string.h>

#include "model/policy/evaluate.h"

/* Appends "NAME is VALUE" for each fact and field that the expression compares. */
static void show_amounts(cb_scope *scope, cb_expr expr, bool compared, GString *out)
{
    const cb_node *node = &scope->nodes[expr];
    if (compared && (node->op == CB_X_FACT || node->op == CB_X_FIELD)) {
        const cb_field *field = node->op == CB_X_FIELD ? cb_policy_field(scope->policy, node->slot) : NULL;
        const char *name = field ? field->name : cb_fact_names[node->slot];
        g_autofree char *shown = g_strdup_printf(", %s is %s", name, cb_field_format(cb_scope_value(scope, expr)).text);
        if (!strstr(out->str, shown))
            g_string_append(out, shown);
    }
    compared = compared || (node->op >= CB_X_LESS && node->op <= CB_X_UNEQUAL);
    for (cb_expr operand = node->first; operand; operand = scope->nodes[operand].next)
        show_amounts(scope, operand, compared, out);
}

static char *reason(cb_scope *scope, const cb_path *path)
{
    const cb_condition *obstacle = cb_scope_obstacle(scope, path);
    const cb_option *last = &g_array_index(path->options, cb_option, path->options->len - 1);
    cb_condition failed = obstacle ? *obstacle : (cb_condition){last->when, last->text};
    g_autoptr(GString) amounts = g_string_new(NULL);
    cb_scope_weigh(scope, last);
    show_amounts(scope, failed.holds, false, amounts);
    if (!obstacle && cb_scope_holds(scope, last->when))
        return g_strdup_printf("%s: NCCL_ALGO and NCCL_PROTO leave it no choice", path->name);
    return amounts->len ? g_strdup_printf("%s: needs %s (%s)", path->name, failed.text, amounts->str + 2)
                        : g_strdup_printf("%s: needs %s", path->name, failed.text);
}

GStrv cb_policy_declined(const cb_policy *policy, const cb_machine *machine, const cb_call *call)
{
    cb_scope start, scope;
    cb_decision decision = {0};
    cb_scope_init(&start, policy, machine, call);
    scope = start;
    cb_scope_decide(&scope, NULL, &decision);
    g_autoptr(GStrvBuilder) reasons = g_strv_builder_new();
    const cb_path *path;
    for (guint place = 0; call->ranks > 1 && (path = cb_rules_path(policy->rules, call->collective, place)); place++) {
        scope = start;
        if (path->name == decision.path || (path->tuned && decision.tuner_asked))
            break;
        g_autofree char *text = reason(&scope, path);
        g_strv_builder_add(reasons, text);
    }
    return g_strv_builder_end(reasons);
}

GArray *cb_policy_hazards(const cb_policy *policy, const cb_machine *machine, const cb_call *call)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(cb_hazard));
    cb_scope scope;
    cb_decision decision;
    cb_scope_init(&scope, policy, machine, call);
    bool decided = cb_scope_decide(&scope, NULL, &decision);
    for (guint i = 0; decided && i < policy->rules->hazards->len; i++) {
        const cb_hazard_rule *rule = &g_array_index(policy->rules->hazards, cb_hazard_rule, i);
        cb_hazard hazard = {rule->name, rule->says};
        if (cb_scope_holds(&scope, rule->holds))
            g_array_append_val(found, hazard);
    }
    return found;
}

const char **cb_policy_order(const cb_policy *policy, cb_collective collective)
{
    const char **names = g_new0(const char *, policy->rules->order[collective]->len + 1);
    const cb_path *path;
    for (guint place = 0; (path = cb_rules_path(policy->rules, collective, place)); place++)
        names[place] = path->name;
    return names;
}

#include "tests/support/support.h"

#include <unistd.h>

#include "tests/support/made_up.h"

#define MARKUP "</title></p><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>&amp;'"

/* A machine with markup for a name and a source, and a few stored times that it was not fitted to. */
static void prepare(void)
{
    g_autofree cb_machine *machine = g_new(cb_machine, 1);
    test_made_up_machine(machine);
    test_claim_fit(machine, CB_ALLREDUCE, "ring,tree", 1, 0.02);
    machine->name = machine->description = MARKUP;
    cb_machine_state(machine, CB_P_LINK_PEAK, 64, (cb_provenance){CB_PUBLISHED, .source = MARKUP});
    ASSERT_OK(cb_machine_save(machine, "node.yaml", &err));
    test_write("points.csv", "collective,nodes,ranks,bytes,algo,proto,ctas,time_us\n"
                             "allreduce,1,8,4096,ring,ll,8,23.7\n"
                             "allreduce,1,8,4096,,,,22.3\n"
                             "allreduce,1,8,16777216,,,,111.5\n");
    test_collbench("import points.csv");
}

START_TEST(the_page_has_every_part_and_names_no_other_file)
{
    prepare();
    const char *page = test_collbench("report -m node.yaml --policy rccl-classic --set NCCL_MAX_NCHANNELS=8 -o -");
    static const char *const parts[] = {"Bus bandwidth",
                                        "Latency",
                                        "Fastest by size and CTA count",
                                        "default at 4K",
                                        "Gain of the tuned table",
                                        "What if: --set NCCL_MAX_NCHANNELS=8",
                                        "<td>slower</td>",
                                        "Residuals",
                                        "23.7 µs",
                                        "111.5 µs",
                                        "link.peak",
                                        "published"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        ASSERT_CONTAINS(page, parts[i]);
    ck_assert(!g_regex_match_simple("<img|<link|<script src|url\\(|href=\"[^#]|[=\" ,>+-](nan|inf)\\b", page, 0, 0));
}
END_TEST

START_TEST(odd_questions_give_a_sound_page)
{
    static const char *const options[] = {"-b 3000 -e 3000", "-m ideal-mesh -n 4", "-m mi455x -c alltoall --registered",
                                          "--policy rccl-2.31 -c allgather -N 8 -e 1M",
                                          "--policy rccl-classic --against rccl-2.31 --set link.peak=20"};
    const char *page = test_collbench("report -o - %s", options[_i]);
    ASSERT_CONTAINS(page, "Tuned table");
    ck_assert(!g_regex_match_simple("[=\" ,>+-](nan|inf)\\b", page, 0, 0));
    ck_assert(!g_file_test("collbench.db", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(runs_of_no_known_release_are_left_out_and_not_guessed)
{
    prepare();
    test_output result = test_shell("collbench report -c allreduce -o report.html");
    ck_assert_int_eq(result.status, 0);
    ASSERT_CONTAINS(result.err, "--policy");
    ck_assert_ptr_null(strstr(test_read("report.html"), "Residuals"));
}
END_TEST

/* Loads the report in a frame, uses it, and writes what it finds into its own body. */
static const char driver[] =
    "<!doctype html><iframe src=report.html width=1200 height=800></iframe><script>onload = () => {"
    "  const page = frames[0].document, found = [];"
    "  const point = element => element.dispatchEvent(new PointerEvent('pointerover', {bubbles: true}));"
    "  const charts = [...page.querySelectorAll('svg')];"
    "  found.push('charts=' + charts.filter(svg => svg.getBoundingClientRect().height > 200).length);"
    "  found.push('outside=' + [...page.querySelectorAll('circle, rect, polyline')].filter(mark => {"
    "    const a = mark.getBoundingClientRect(), b = mark.ownerSVGElement.getBoundingClientRect();"
    "    return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom; }).length);"
    "  found.push('sideways=' + (page.documentElement.scrollWidth > 1200));"
    "  found.push('injected=' + (page.images.length + page.scripts.length - 1 + (page.title == 'run')));"
    "  found.push('shown=' + page.querySelector('h1').textContent.includes('<script>'));"
    "  const tip = page.getElementById('tip');"
    "  point(page.querySelector('.dot'));"
    "  found.push('tip=' + (tip.offsetHeight ? tip.textContent.split('\\n')[0] : ''));"
    "  point(page.querySelector('.legend li'));"
    "  found.push('dimmed=' + (page.querySelectorAll('.dim').length > 0), 'tip_hidden=' + tip.hidden);"
    "  document.body.textContent = found.join(';');"
    "};</script>";

START_TEST(a_browser_draws_it_and_shows_values_on_hover)
{
    prepare();
    test_collbench("report -m node.yaml --policy rccl-classic -o report.html");
    test_write("driver.html", driver);
    test_output browser = test_shell(
        "HOME=\"$PWD\" timeout 300 chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update --disable-sync --user-data-dir=profile %s "
        "--allow-file-access-from-files --dump-dom \"file://$PWD/driver.html\"",
        geteuid() == 0 ? "--no-sandbox" : "");
    ck_assert_msg(browser.status == 0, "%.2000s", browser.err);
    ASSERT_CONTAINS(browser.out, "<body>charts=6;outside=0;sideways=false;injected=0;shown=true;"
                                 "tip=ring/ll x8 at 4K;dimmed=true;tip_hidden=true</body>");
}
END_TEST

void test_report(TCase *tests)
{
    tcase_add_test(tests, the_page_has_every_part_and_names_no_other_file);
    tcase_add_loop_test(tests, odd_questions_give_a_sound_page, 0, 5);
    tcase_add_test(tests, runs_of_no_known_release_are_left_out_and_not_guessed);
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (chromium)
        tcase_add_test(tests, a_browser_draws_it_and_shows_values_on_hover);
}

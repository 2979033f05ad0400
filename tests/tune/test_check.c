#include "tests/support/support.h"

#define BUILTIN                                                                                                        \
    "allreduce,0,16383,tree,ll,1,1,8\nallreduce,16384,524287,ring,ll,-1,1,8\n"                                         \
    "allreduce,524288,1048575,ring,ll,32,1,8\nallreduce,1048576,2097000,ring,ll,56,1,8\n"

static const struct {
    const char *options, *text;
    int status;
    const char *expected;
} files[] = {
    {"", BUILTIN "broadcast,0,1048576,ring,ll,16,1,8\n", 0, "0 faults and 0 notes"},
    {"", BUILTIN "allgather,0,1048576,ring,ll,16,1,8\n", 1, "f:5: fault: never applies: the path dda takes"},
    {"", BUILTIN "allgather,0,1048576,ring,ll,16,-1,-1\n", 1, "f:5: fault: never applies"},
    {"-n 4", "allgather,0,1048576,ring,ll,16,-1,-1\n", 0, "0 faults"},
    {"", BUILTIN "reduce,0,4096,ring,ll,1,1,8\nreduce,128,1024,ring,simple,1,1,8\n", 1,
     "f:6: fault: never applies: the row on line 5 comes first"},
    {"", BUILTIN "reduce,1024,2048,ring,ll,1,1,8\nreduce,0,1024,ring,ll,2,1,8\nreduce,0,4096,ring,simple,1,1,8\n", 0,
     "0 faults"},
    {"", BUILTIN "reduce,0,4096,ring,ll128,1,1,8\n", 1, "f:5: fault: never applies: the runtime has no ring/ll128"},
    {"", BUILTIN "allreduce,0,4096,nvls,simple,1,2,16\n", 1, "has no nvls/simple for allreduce on several nodes"},
    {"", BUILTIN "reduce,0,4096,ring,ll,1,16,2\n", 1, "fewer ranks than nodes"},
    {"", BUILTIN "reduce,0,8M,ring,ll,1,1,8\n", 1, "f:5: fault: maxbytes '8M' is read as 8"},
    {"", BUILTIN "reduce,0,4096,ring,ll,1,1,8,-1,1\n", 1, "f:5: fault: regBuff is each rank's own"},
    {"", BUILTIN "reduce,0,4096,ring,ll,99,2,16\n", 0, "f:5: note: more channels than the communicator's 64"},
    {"--policy rocm-7.2", "reduce,0,4096,ring,ll,256,1,8\n", 1,
     "f:1: fault: a library built without WarpSpeed misreads"},
    {"--policy rocm-7.14 --set warpspeed.built=1", BUILTIN "allreduce,134217728,268435456,ring,simple,224,1,8\n", 0,
     "0 faults and 0"},
    {"--policy rocm-7.14", BUILTIN "allreduce,134217728,268435456,ring,simple,64,1,8\n", 0,
     "f:5: note: if the library was built"},
    {"--policy rocm-7.1", "allreduce,0,4096,tree,simple,4,2,16\n", 1,
     "f:1: fault: the runtime overwrites the row's protocol"},
    {"--policy rocm-7.1 --set NCCL_PROTO=LL,Simple", "allreduce,0,4096,tree,simple,4,2,16\n", 0, "0 faults"},
    {"--policy rocm-6.4 -m mi300x", "allreduce,4096,1048575,ring,ll,8,1,8\n", 1, "the path msccl-allreduce takes"},
    {"", BUILTIN "allreduce,0,4096,ring,ll,1,2,16\n", 0, "f:5: note: a tuner sees no data type"},
    {"", "allreduce,0,16383,tree,ll,1,1,8\n", 1, "faster paths decline, and no row covers allreduce of 387"},
    {"", "allreduce,0,16383,ring,ll,1,1,8\nallreduce,16384,500000,ring,ll,2,1,8\n", 1, "allreduce of 500001 to"},
    {"", "allreduce,0,16383,ring,ll,1,1,8\nallreduce,16384,500000,nvls,ll,1,1,8\n", 1, "allreduce of 387340 to"},
    {"--policy rccl-classic", "allreduce,4096,8192,tree,ll,4,1,8\n", 1,
     "no row covers allreduce of 64 to 4095, 8193 to 262144 bytes at 8 ranks"},
    {"--policy rccl-classic", "allreduce,0,1073741824,ring,simple,48,1,8\n", 1, "WarpSpeed, which starts inside"},

    {"", "# site\nRCCL_DDA_THRESHOLD=8388608\nNCCL_IB_HCA=mlx5_0\n\nHSA_NO_SCRATCH_RECLAIM=1\n", 0, "0 faults and 0"},
    {"", "RCCL_DDA_THRESHOLD=8388608\r\n\r\n", 0, "0 faults"},
    {"", "RCCL_DDA_THRESHOLD=8M\n", 1, "f:1: fault: RCCL_DDA_THRESHOLD=8M is read as 8; write 8388608"},
    {"", "RCCL_DDA_THRESHOLD=\"4096\"\n", 1, "is read as 0; write 4096"},
    {"", "NCCL_MAX_NCHANNELS=016\n", 1, "is read as 14; write 16"},
    {"", "NCCL_BUFFSIZE=4M\n", 1, "is read as 4; write 4194304"},
    {"", "NCCL_IB_HCA=mlx5_0\r\n", 1, "carriage return"},
    {"", "export RCCL_DDA_ENABLE=0\n", 1, "'export'"},
    {"", "RCCL_DDA_ENABLE = 0\n", 1, "blanks become part of the name"},
    {"", "\xef\xbb\xbfRCCL_DDA_ENABLE=0\n", 1, "byte-order mark"},
    {"", "RCCL_DDA_ENABLE=0\nRCCL_DDA_ENABLE=1\n", 1, "f:2: fault: RCCL_DDA_ENABLE is set on line 1"},
    {"", "NCCL_DDA_ENABLE=0\n", 1, "did you mean RCCL_DDA_ENABLE?"},
    {"--policy rccl-classic", "RCCL_DDA_ENABLE=0\n", 1, "rccl-classic does not read RCCL_DDA_ENABLE; rccl-2.31 does"},
    {"", "RCCL_DDA_LL_THRESHOLD=0\n", 0, "f:1: note: no call on mi355x reads this variable"},
    {"", "NCCL_ALGO=Ring,Tree\n", 1, "switches off these paths: dda, sym, gin-allreduce"},
    {"--policy rccl-classic", "NCCL_ALGO=Ring\n", 0, "0 faults"},
    {"", "NCCL_ALGO=Rings\n", 1, "the runtime will not start"},
    {"--policy rocm-7.13", "NCCL_PROTO=LL128\n", 1,
     "leaves no choice for allreduce, allgather, reducescatter, broadcast, reduce on one"},
    {"", "RCCL_OVERRIDE_PROTO=LL128\n", 1, "f:1: fault: RCCL_OVERRIDE_ALGO and RCCL_OVERRIDE_PROTO ask for a pair"},
    {"", "NCCL_IB_DISABLE=1\nNCCL_P2P_DISABLE=1\nNCCL_SHM_DISABLE=1\nNCCL_NET_GDR_LEVEL=PHB\n", 0,
     "0 faults and 3 notes"},
    {"", "NCCL_IB_DISABLE=0\nNCCL_NET=Socket\n", 0, "f:2: note: NCCL_NET=Socket switches off InfiniBand"},
    {"", "NCCL_IB_HCAA=mlx5\nNCCL_SOCKET_IFNAMES=eth0\nNCCL_IB_TIMEUOT=22\n", 1, "3 faults"},
    {"", "NCCL_IB_OF_SOME_PLUGIN=1\n", 0, "f:1: note: no known release reads"},
    {"--policy rocm-7.2", "RCCL_DIRECT_ALLGATHER_DISABLE=1\n", 1, "rocm-7.2 does not read"},
    {"-n 4", "NCCL_MIN_NCHANNELS=112\n", 1, "f:1: fault: RCCL drops an NCCL_MIN_NCHANNELS"},
    {"--policy rocm-7.2 -N 1", "NCCL_MIN_NCHANNELS=128\n", 1, "misreads 128 or more"},
    {"",
     "#!/bin/bash\n#SBATCH -N 2\nmodule load rocm\nexport NCCL_MIN_NCHANNELS=32 NCCL_SOCKET_IFNAME=\"eth0,eth1\"\n"
     "export NCCL_MIN_NCHANNELS=${COUNT:-16} # fewer\necho NCCL_ALGO=x\nsrun ./train\n",
     0, "0 faults and 0 notes"},
    {"", "#!/bin/sh\nmpirun -np 8 \\\n  -x RCCL_DDA_THRESHOLD=8M \\\n  ./train\n", 1,
     "f:3: fault: RCCL_DDA_THRESHOLD=8M is read as 8"},
    {"", "#!/bin/sh\n#SBATCH --export=ALL,NCCL_IB_HCAA=mlx5\n", 1,
     "f:2: fault: rccl-2.31 has no variable NCCL_IB_HCAA"},
    {"", "#!/bin/sh\nexport NCCL_ALGO=Ring\nunset NCCL_ALGO\nexport NCCL_PROTO=$1\n", 0,
     "f:4: note: the script computes"},
    {"", "#!/bin/sh\nsrun bash -c 'NCCL_BUFFSIZE=4M ./train'\nsrun bash -c \"export NCCL_IB_HCAA=1;\n./train\"\n", 1,
     "2 faults"},
    {"", "", 0, "f: note: the file has no row"},
    {"", "NCCL_CTA_POLICY=none\n", 1, "unknown value 'none'"},
    {"-m mi455x", "NCCL_DEBUG=WARN\nNCCL_SYM_TMA_ENABLE=2\n", 1, "f:2: fault: NCCL_SYM_TMA_ENABLE=2 forces TDM"},
    {"-m mi455x -N 1", "NCCL_SYM_TMA_ENABLE=2\n", 1, "can choose different kernels or grids"},
    {"-m mi455x -N 1", "NCCL_SYM_TMA_ENABLE=2\nNCCL_SYM_CTAS=64\n", 0, "0 faults"},
    {"-m mi455x --set tdm.windows=2 --set sym.tdm.enable=0", "NCCL_SYM_TMA_ENABLE=1\n", 1, "more LDS than a CU has"},
    {"", "RCCL_DDA_THRESHOLD=1073741824\n", 1, "f:1: fault: RCCL_DDA_THRESHOLD admits more than DDA's scratch"},
    {"--policy rccl-tests-gin", "NCCL_GIN_ANVIL_RS_CTAS=64\n", 1,
     "f:1: fault: the pinned grid is larger than the pool"},
    {"--policy rccl-tests-gin", "NCCL_GIN_ANVIL_RS_CTAS=8\n", 1, "larger than the scratch slot"},
};

START_TEST(findings)
{
    test_write("f", files[_i].text);
    test_output run = test_shell("collbench check %s f", files[_i].options);
    ASSERT_CONTAINS(run.out, files[_i].expected);
    ck_assert_int_eq(run.status, files[_i].status);
}
END_TEST

START_TEST(a_table_is_checked_under_the_variables_given_with_it)
{
    test_write("t.csv", BUILTIN "allgather,16777216,33554432,ring,ll,16,1,8\n");
    test_write("rccl.conf", "RCCL_DDA_THRESHOLD=8388608\n");
    test_output alone = test_shell("collbench check t.csv --format csv");
    ck_assert_str_eq(test_cell(alone.out, 0, "kind"), "dead-row");
    ck_assert_str_eq(test_cell(alone.out, 0, "line"), "5");
    ASSERT_CONTAINS(test_collbench("check t.csv rccl.conf"), "0 faults");
}
END_TEST

START_TEST(what_cannot_be_checked_is_an_error)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int nodes = 1; nodes <= 1100; nodes++)
        g_string_append_printf(rows, "reduce,0,1,ring,ll,1,%d,%d\n", nodes, nodes);
    test_write("wide.csv", rows->str);
    static const char *const runs[][2] = {
        {"", "name a tuner CSV"}, {"absent", "absent"}, {"wide.csv", "limit of 1024"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        test_output run = test_shell("collbench check %s", runs[i][0]);
        ck_assert_int_eq(run.status, 2);
        ASSERT_CONTAINS(run.err, runs[i][1]);
    }
}
END_TEST

void test_check(TCase *tests)
{
    tcase_add_loop_test(tests, findings, 0, G_N_ELEMENTS(files));
    tcase_add_test(tests, a_table_is_checked_under_the_variables_given_with_it);
    tcase_add_test(tests, what_cannot_be_checked_is_an_error);
}

"""Trained weights. To train anew: python -m fuss_tools.training --goal points --players 2"""

NETWORK = (
    (
        b";O<gJ@Lt/YR^TGYC-^\x5cRN@[@\x1aac[O:^`X_K:FCFH-`=y8T,d.W1K\x5c`ZK(S?PZOWU\x02W6leDYd\x5c"
        b"lbCDRPQ@B\x01jGVGj\x19g6jDRF[!n\x20WK_H[\x17x@MIFIQ\x23npVAJFVG=\x13TI\x82E_!^)sFeIV*"
        b"c-cPfNY$p6ZOSTX,pvVELJ^H;9QG\x8c?X\x1eO&n>\x7fD`'O\x23tGtFk\x22[.nIdLe&]ilAcGgI-EPJ\x83"
        b";G!G\x23o=y@]%V-wBlE_!_'eGlJc!fV^DqDfB-L`BnEQ$B/sF\x82Gq",
        b"%Z4wCuJp\x1dh>mGyLl\x22c;rG{HyL]R9P=JKLVENK7IV?^XWN2LH0WELLFHH:W@ZIKGSGQmZD?Jp\x1bbFL"
        b"M=NX\x22]Y\x5cNDOTESh[MSPT+YAKNaTQ4SL\x5cQYTVMTYdMFP_\x22I8ZTuQS$B^bVqV^2BtaYkZa&<1YP"
        b"xPX$GV`UrQY+JsfRkR[,5?kQoRd-6AbSrRa25=hWwYi4Q1hO5C\x845]:\x8fSN><Nh\x5cGF{XlA^:ANCHM\x1f"
        b"W:\x84WdPJ+]WgW\x84Z]QaCFDQA7&`-^YLKZ",
        b"\x1bfhkQqVHI_SAFJKQXfQ,IEGOJ]@XL\x17IH3\x5c;oDM3h5h7xJPDJ=f\x5c]AsR\x5c>iFDOYI@.Y\x1c"
        b"gKsEa-[7gBzDnTkYKQbOA\x1da8bVcGa\x12X9|MaKyCYKTWTNULp_?>MS[Cr_Z;DEdKMSOTQSL,\x035aRmP"
        b"H]V3`RrNUr}S?H{LN\x7f\x98Q>JJIdr\x9d`PAD=eh\x88\x81rIBYSWh&zZ4JT\x1fG?m?D8w\x03S\x17N"
        b"(8\x22mw5AQW\x96V,YKW\x5cQAP_IMBfQ@Mm6hZPH4IS\x82?FbLSY?aFLQHlNb",
        b"CIC\x5cCqFo\x1aaBl>U7VvBOdUFYD]OKELcJYGSRMDhDf-W(j<b<PxSOWN5OBc:GPNoI[FQ_iBmIt/L\x22m"
        b"E\x82Ca\x7fJIlZaaIm<lMZ\x8a`cSg}aKPOy>V\x04PHc6FRRRTQPPTNTPKOMPT\x9c/MD5B?\x17\x01JWN"
        b"qW\x81]]DOTXQR7[CPQWOPG[CNLUQQNYCPPVOPLXCJSVNMIROPRNJUPpZ\x5cd,K\x99EirzM;\x1e\x97<nb"
        b"r;C'\x8cIMSMKRSQNy9I-R\x20x\x20PjB0G>WM6NJ|6\x80\x0e{QEYMSPLR",
        b"D?=bYe9hJa2_VB,SRRKcUj:HYZWXOPKQH\x98,/Yd\x14B5h\x18hZ\x80\x02k>4?\x9cZ\x80\x01\x81Ld"
        b";JXC`@D\x8c@5ZP$3;J-YX\x9c\x04j@<EvS\x84\x01cPmRMTZ_JMLNkCq7\x5cGLBUF\x90\x15\x5cLK%["
        b"Lw\x06RY]GG;^nLZ/YX2l=`X:O_5o?]X^>T9_8Uv1qf1kXcl\x1fgr4sU^dKk].^bPedFB7TZN\x5cVRJ3W\x81"
        b"=d9K-HMh&e@PPKTSJYD\x5clBUJXUIZXC]FiTJ@`Ba\x1cb\x5cH\x18sSp\x09Bi0OHBZe8dMWIEeTN",
        b"^JUVE`IXZKQaIZ@XXK@jNW.Yb=VNGUFU[LSIHiINTMZWH\x5cI[QOSaKTGSRRGaHTAMJMEOKIYFIMOK?_KMLV"
        b"YWI`JVN]QNM^GcQ^IRN^K\x5c8uUQK[WRAVBTJRHMBYEXIM=HAVHNEQ?PFYRIGMIEETKPGJFE@PA]GF-IAP<q"
        b"E<+?:Q>xB;\x15<@lEdQS\x01YSH[8V^\x1fOQRcCOY\x0bFPWY:Sc\x0bLMWFIMZ\x01KLV;FMh\x01MDU6Q"
        b"Pe\x01KGX'RR_\x01OFV$[W_\x01PgCT<>W\x9cW",
        b"cI[[;JTfeH[LLYGNeJWOL_$JaIYaOQ\x0eH`JN]MQ\x10L^JFdMT\x02FYJEcLW\x01ESK7WKb\x01LUL\x1d"
        b"XCe\x01WaJefLT{Q^MNS@`5QaJKGKr3FeP?DFt&DbMEOHf!Q_Q4IFh\x20R_M(OFe\x0aW_K)SOa\x13YZK\x1c"
        b"[Ib\x09O`L\x16ZEc\x1eVW;I7.D\x9ceY?ND:9\x88wYDMY@2^`\x5cKN\x5cJF8\x5cfKE_\x5c`\x03MmN"
        b"KZ]l\x01FjMiX_x\x014:G9EVq\x01[QCK_MI\x23NRG8^BO\x11dKH&_PZ\x01:QA8gIZ2K]C8MH`0^",
        b"aJWBF]?WlQ[G[OXQgN_HT_\x7fHQ;DeNA,LF?(k]H,h[LK_CAHY^KOVHRIGqJPHJsP5qKH2L\x81ZCiCcI<pY"
        b"GUHbQXV9Q]\x23H,WmE?RJL\x5cUMCJfQYLAVALZq\x8bT\x8f\x22V7bp\x82L\x88\x13J,kfp-y)L;[NXO"
        b"]NQFaq]\x1e\x97\x03X\x159S\x1bj\x0ck0\x879L$\x815\x82:rc@O;SNTAUcHW)1WbTiJJ\x1bR\x5cE"
        b"VOOYGgST0}\x1eWO\x5cR<=\x86\x018\x05\x86FN;9\x01\x8f\x01~A\x86A(\x01\x8f\x16\x81G\x9b"
        b"Kv\x02cXHT0DG\x0eU\x02\x9c@iA=\x12[\x01\x8f>f",
        b"A9\x0co\x08tDr\x5c]CjNOE`O?E`\x07\x898cPHDO\x07}3WMI1S\x10i:\x5cWSiGVm@L\x5c\x1e^e%}2"
        b"SXQ[J6f3NVaGM\x1aZ1Oi=\x89n<^BWd2bkoaAGaceF_S:CanNEBE;E^MKWl@M\x1ed?Y>]PK*a?P]7YNRZDS"
        b"_LTIjXEMT$[GqXH?o\x05a@FfC\x18D\x19t9\x7fi5cWhdP\x16cB[NHYNIc@NQJWLTbAET=TKV]A8X.LNcl"
        b"9hDSnM/jB]TKeO=dCTZSWPK`DL[OOPP_EAUHOMXd3RENST6e?RJFhP7",
        b"gDWOK]POeENKIXNZgGFLIZPW<`L\x5cGLEJ@SCPUWDH<V4e?CH>;V-THDHSAUBQ0KFD;S?].CHC;Q6c,AIG8P"
        b".j\x1b<JJ5S'm\x18;FHE\x5c\x03U\x02NHlKK%?\x08^C?FV\x0aN\x01[E>BU\x0eG\x02`GHCV\x01N\x01"
        b"aDG?V\x01P\x01`GJ?X\x03Q\x01_HJ<X\x01N\x01YFVAV\x01U\x0eUHai>\x7fF\x9d\x5c6YaFZNmIDsg"
        b"C_0EYL`cIg=%RJ`bJQO\x07HFU`IVU\x03LIN]JI[\x01RMK[K*f\x01WI6WM\x0eb\x01^F7RN\x01i\x01e"
        b"=7_K\x85cdRKW",
        b"^O*VAUDU]O5C-pEE\x5cP8I)e>P\x5cR:X\x23Z;P[R4M*eDH[O\x1cT1b>NYN\x06X)d?JQN\x03P\x1beGS"
        b"WN\x01Y\x22d1UQE\x8f<\x9bG1XX<\x81?\x99A>e\x5cEiOg8E[_J_O'IMfjI,^\x01_UQpL\x04f\x01eY"
        b"?lJ\x01g\x01lS-BJ\x03O\x01f>OO<9X/<O]O>\x03}\x01N:RGD\x01_\x09TEFF?\x01g&\x5cI7ZB5F3\x5c"
        b"O_jB<A?\x5cN]fCHMD[IJpK\x85D\x81\x5cUCO99[/FQ^K?\x04]>?P~^HIdN;M`cHNeQHMCrH_HVsL3sH`5"
        b"b\x81N;oCuH_xK6",
        b"VHTHIOX^S;Z=JWOYSJSLERSU\x7f=fP%W`\x06g@z9=\x9dL\x03bEVW?qF)aGBbQ[N:OG1Yb6Z\x94z\x01V"
        b"\x01t5k\x01bBPU>\x9dOXOxJ\x95${@\x8bE{/\x9a\x17\x81/\x9a9\x9c\x1a\x9c\x05j\x0d\x9a\x92"
        b"/O9@`]@k5SNQaSPbOXrDZLPTLILGVLXGu=EOH6J",
    ),
    79,
    (-186, 87, -130, 44, -364, 44, -292, 29, -27000),
)  # fmt: skip

from fuss_tools.cli import main

raise SystemExit(main())

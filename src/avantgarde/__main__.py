from avantgarde.cli.main import main

main()

from photogrove.cli.main import main

main()

from rbpkit.cli.main import main

main()

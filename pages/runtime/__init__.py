"""What all visitors of one server process share."""
